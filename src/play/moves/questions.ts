import { whole, stamped } from "../../foundry/documents";
import { note } from "../../foundry/moves";
import { requireSurvey } from "../../foundry/survey";
import { Refusal } from "../../rules/words";
import { ownToken } from "../referee/guards";
import { request } from "../referee/queue";
import { pendingFall } from "./sequel";
import { pendingOn, storedPending, type Choice, type Question } from "./token-state";
import { travel } from "./travel";
import { Trip, type Manner } from "./trip";

const GOING_ON: Record<Exclude<Choice, "stay">, Manner> = {
  cross: { gap: "cross" },
  climb: { rises: true, gap: "cross" },
  fell: { gap: "fall", consent: true },
  "did-not-fall": { gap: "cross" },
};

/** A question about something hidden is for the GM, if there is one. */
export const mayAnswer = ({ about }: Question, user: User): boolean =>
  user.isGM || about !== "hidden" || !game.users.activeGM;

/** The first answer closes a question, and any later one finds it gone. */
export const answer = request("answer", async (asked: { token: string; question: string; choice: Choice }, user) => {
  const token = ownToken(user, asked.token);
  const question = pendingOn(token);
  if (question?.kind !== "question" || question.id !== asked.question) return;
  if (!mayAnswer(question, user)) throw new Refusal("gmOnly");
  const { choice } = asked;
  if (!question.choices.includes(choice)) throw new Refusal("notAllowed");
  const mover = { id: game.users.activeGM ? question.mover : user.id!, mode: question.mode };

  if (question.about === "lowered" || question.about === "aloft") {
    const lowered = question.about === "lowered";
    const safe = { ...question.at, elevation: question.from };
    const fall = choice === "fell" ? pendingFall(token, question.at, mover, { safe, lowered }) : null;
    await note(token, { ...whole("pending", fall), ...stamped("stance", { aloft: false }) });
    return;
  }
  if (choice !== "stay") {
    const trip = new Trip(token, requireSurvey(token.parent!), question.rest, {
      ...GOING_ON[choice],
      opened: question.opened,
      ...(choice === "did-not-fall" && {
        waived: question.about === "hidden" || question.about === "slope" ? question.about : "edge",
      }),
    });
    await travel(trip, mover, {}, true);
  }
  if (storedPending(token)?.id === question.id) await note(token, whole("pending", null));
});
