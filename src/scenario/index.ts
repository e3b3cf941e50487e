export { DEMO } from "./demo";
export type * from "./format";
export { levelId, SPACE, sceneData, tokenData } from "./scene";
