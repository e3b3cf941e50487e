import { awaitLoaded, holdWorkFor } from "./foundry/loading";
import { loadRulebook } from "./foundry/rulebook";
import type { GivenSource, RegisteredSource } from "./foundry/sources/registered";
import { say } from "./foundry/text";
import { Refusal } from "./rules/words";
import type { SystemRow } from "./systems/known/row";
import { addRow } from "./systems/known/rows";
import type { API_FUNCTIONS } from "./ui/api-functions";

type Functions = typeof API_FUNCTIONS;

/** Most windows never run a macro, so the functions are loaded when one is first called. */
const loadOnCall =
  <Name extends keyof Functions>(name: Name) =>
  async (...args: Parameters<Functions[Name]>): Promise<Awaited<ReturnType<Functions[Name]>>> => {
    const [{ API_FUNCTIONS }] = await Promise.all([import("./ui/api-functions"), loadRulebook(), awaitLoaded()]);
    return Reflect.apply(API_FUNCTIONS[name], undefined, args);
  };

/** Nothing is judged until what is being registered has taken effect. If it is refused, that is its caller's concern alone. */
async function holdWorkUntil<Result>(registered: Promise<Result>): Promise<Result> {
  holdWorkFor(() => registered.catch(() => {}));
  return (await Promise.all([registered, awaitLoaded()]))[0];
}

const registerSystem = (row: SystemRow): Promise<void> =>
  holdWorkUntil(
    Promise.all([import("./systems/known/row"), loadRulebook()]).then(
      ([{ readSystemRow }]) => void addRow(readSystemRow(row)),
    ),
  );

const registerGround = (source: GivenSource): Promise<RegisteredSource> =>
  holdWorkUntil(import("./foundry/sources/registered").then(({ addGivenSource }) => addGivenSource(source)));

const functions = {
  fall: loadOnCall("fall"),
  dive: loadOnCall("dive"),
  climbCheck: loadOnCall("climbCheck"),
  push: loadOnCall("push"),
  collide: loadOnCall("collide"),
  carry: loadOnCall("carry"),
  release: loadOnCall("release"),
  rope: loadOnCall("rope"),
  anchor: loadOnCall("anchor"),
  untie: loadOnCall("untie"),
  hit: loadOnCall("hit"),
  mark: loadOnCall("mark"),
  fill: loadOnCall("fill"),
  groundAt: loadOnCall("groundAt"),
  spring: loadOnCall("spring"),
  reset: loadOnCall("reset"),
  reveal: loadOnCall("reveal"),
  disarm: loadOnCall("disarm"),
  tryDisarm: loadOnCall("tryDisarm"),
  fallSelected: loadOnCall("fallSelected"),
  pushSelected: loadOnCall("pushSelected"),
  hitSelected: loadOnCall("hitSelected"),
  nextRound: loadOnCall("nextRound"),
  openCasualties: loadOnCall("openCasualties"),
  openRules: loadOnCall("openRules"),
  openDemo: loadOnCall("openDemo"),
  registerSystem,
  registerGround,
  selfCheck: async (options?: { scenarios?: boolean }) => {
    await Promise.all([loadRulebook(), awaitLoaded()]);
    return (await import("./self-check/self-check")).selfCheck(options);
  },
};

/** `game.modules.get("hard-landing").api`. Each function gives a promise, which a refusal rejects with its reason. */
export type Api = {
  [Name in keyof typeof functions]: (
    ...args: Parameters<(typeof functions)[Name]>
  ) => Promise<Awaited<ReturnType<(typeof functions)[Name]>>>;
};

const explainRefusals =
  (run: (...args: never[]) => unknown) =>
  async (...args: never[]): Promise<unknown> => {
    try {
      return await run(...args);
    } catch (error) {
      throw error instanceof Refusal ? new Error(say(error.words), { cause: error }) : error;
    }
  };

export const api = Object.fromEntries(
  Object.entries(functions).map(([name, run]) => [name, explainRefusals(run)]),
) as Api;
