import type { Scenario } from "./format";

/** The areas follow what assets/demo.svg shows, but for the pit, which it leaves out. */
export const DEMO: Scenario = {
  name: "demo",
  size: [24, 16],
  map: "modules/hard-landing/assets/demo.svg",
  markAs: "region",
  areas: [
    { id: "ledge", kind: "ledge", rect: [0, 0, 7, 7], height: 30 },
    { id: "stairs", kind: "stairs", rect: [1, 7, 2, 4], top: 30, bottom: 0, downhill: "south" },
    { id: "pit", kind: "pit", rect: [7, 12, 2, 2], height: -10, spikes: 1, hidden: true, lid: "always" },
    { id: "river", kind: "pit", rect: [12, 0, 3, 16], height: -30, surface: "water" },
    { id: "bridge", kind: "floor", rect: [12, 12, 3, 2], height: 0 },
    {
      id: "slope",
      kind: "slope",
      rect: [15, 0, 6, 7],
      top: 40,
      bottom: 15,
      downhill: "west",
      texture: "smooth",
      grip: "slippery",
    },
    { id: "summit", kind: "ledge", rect: [21, 0, 3, 7], height: 40 },
    { id: "steps", kind: "stairs", rect: [22, 7, 2, 4], top: 40, bottom: 0, downhill: "south" },
  ],
  tokens: [
    { id: "hero", at: [6, 3], elevation: 30, hp: 45, max: 45 },
    { id: "scout", at: [21, 3], elevation: 40, hp: 38, max: 38 },
    { id: "ogre", at: [17, 10], size: 2, hp: 59, max: 59, owner: false },
  ],
};
