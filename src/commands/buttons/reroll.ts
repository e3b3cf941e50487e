import { Refusal } from "../../rules/words";
import { isInTheAir } from "../../storage/card";
import type { CardButton, PressHandler } from "./button";

/** Forgets the roll with this `purpose`, or every roll if none is named. */
export const rerollButton: CardButton = {
  icon: "fa-dice",
  // A fall that became a climb keeps its rolls, but shows none.
  isOffered: (incident, { judge }) =>
    judge && !isInTheAir(incident) && incident.rolls.length > 0 && incident.content.lines.length > 0,
};

export const pressReroll: PressHandler = (incident, { details: { purpose }, user }) => {
  const line = incident.content.lines.find((each) => each.purpose === purpose);
  if (purpose !== undefined && (!line || (line.secret && !user.isGM))) throw new Refusal("notAllowed");
  incident.rolls = incident.rolls.filter((roll) => purpose !== undefined && roll.purpose !== purpose);
  incident.rerolls++;
  return "reroll";
};
