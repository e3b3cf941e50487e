// The walk-through and the recipes, step by step as the manual gives them. `take` is where it has a picture.
import { fileURLToPath } from "node:url";

const GORGE = fileURLToPath(new URL("../../assets/demo.svg", import.meta.url));
const TOWER = fileURLToPath(new URL("tower.svg", import.meta.url));
const MODULE = "Hard Landing";
/** Where a drag takes hold of a token that is in this space. */
const middleOf = ([x, y]) => [x + 0.5, y + 0.5];

// prettier-ignore
const HILLTOP = [[3.8, 17.8], [4.8, 17.4], [5.9, 17.7], [6.3, 18.5], [5.9, 19.3], [4.8, 19.6], [3.8, 19.2], [3.5, 18.5]];

async function openMap(gm, file) {
  await gm.openTab("Scene");
  await gm.chooseFile("Open a picture or a scene", file);
  await gm.openTab("Chat");
}

async function draw(gm, kind, from, to) {
  await gm.takeUp(MODULE, "Drag a rectangle");
  await gm.drag(from, to);
  await gm.makeIt(kind);
}

async function addToken(gm, space) {
  await gm.takeUp("Tokens", "Add a token");
  await gm.click(middleOf(space));
}

const move = (gm, from, to) => gm.drag(middleOf(from), middleOf(to));

export const WALKS = {
  async "first-fall"(gm, take) {
    await gm.press("Pick a ruleset");
    await gm.set({ Ruleset: "5e" });
    await take("rules", { windows: true });
    await gm.press("Save");
    await openMap(gm, GORGE);
    await gm.lookAt([2.5, 4], 0.65);
    await draw(gm, "Ledge", [0, 0], [7, 7]);
    await gm.set({ Height: "30 ft" });
    await take("draw-ledge");
    await gm.key("Enter");
    await gm.lookAt([7, 4], 0.65);
    await addToken(gm, [5, 3]);
    await gm.hold(middleOf([5, 3]), middleOf([9, 3]));
    await take("preview");
    await gm.letGo();
    await take("first-card");
  },

  async "pit-trap"(gm, take) {
    await openMap(gm, GORGE);
    await gm.lookAt([6, 12], 0.65);
    await draw(gm, "Pit", [7, 12], [9, 14]);
    await gm.set({ Depth: "20" });
    await gm.press("Spiked trap");
    await take("pit-trap");
    await gm.press("Save");
    await addToken(gm, [5, 12]);
    await move(gm, [5, 12], [10, 12]);
  },

  async bridge(gm, take) {
    await openMap(gm, GORGE);
    await draw(gm, "Pit", [12, 0], [15, 16]);
    await gm.openMore();
    await gm.set({ Depth: "30", Landing: "Water" });
    await gm.press("Save");
    await draw(gm, "Floor or bridge", [12, 12], [15, 14]);
    await gm.set({ Height: "0" });
    await gm.press("Save");
    await gm.lookAt([14.5, 12.5], 0.7);
    await addToken(gm, [10, 13]);
    await move(gm, [10, 13], [13, 13]);
    await gm.hold(middleOf([13, 13]), middleOf([13, 15]));
    await take("bridge");
    await gm.letGo();
  },

  async "icy-slope"(gm, take) {
    await openMap(gm, GORGE);
    await gm.takeUp("Tiles", "Add a tile");
    await gm.drag([15, 0], [21, 7]);
    await gm.lookAt([16, 4], 0.6);
    await gm.rightClick([19, 3]);
    await gm.press("Mark ground");
    await gm.makeIt("Slope");
    await gm.set({ Top: "30", Bottom: "0" });
    await gm.press(/^west$/i);
    await gm.press(/^Ice$/);
    await take("icy-slope");
    await gm.press("Save");
    await addToken(gm, [21, 3]);
    await move(gm, [21, 3], [19, 3]);
  },

  async hill(gm, take) {
    await openMap(gm, GORGE);
    await gm.lookAt([8.5, 18], 0.6);
    await gm.takeUp(MODULE, "Lasso");
    await gm.drag(...HILLTOP);
    await gm.makeIt("Hill");
    await gm.set({ Height: "10", "Slope width": "10" });
    await take("hill");
    await gm.press("Save");
    await addToken(gm, [5, 18]);
    await move(gm, [5, 18], [7, 18]);
  },

  async tower(gm, take) {
    await openMap(gm, TOWER);
    await draw(gm, "Floor or bridge", [3, 1], [8, 6]);
    await gm.set({ Height: "20" });
    await gm.press("Save");
    await draw(gm, "Stairs", [3, 2], [4, 6]);
    await gm.set({ Top: "20" });
    await gm.press("Save");
    await draw(gm, "Ladder", [8, 2], [9, 3]);
    await gm.press("Save");
    await addToken(gm, [3, 6]);
    await move(gm, [3, 6], [3, 1]);
    await move(gm, [3, 1], [6, 4]);
    await gm.hold(middleOf([6, 4]), middleOf([9, 4]));
    await take("tower");
    await gm.letGo();
  },

  async chute(gm, take) {
    await openMap(gm, GORGE);
    await gm.takeUp("Regions", "Add a region");
    await gm.drag([9, 8], [11, 10]);
    await gm.doubleClick([10, 9]);
    await gm.set({ Name: "Midden" });
    await gm.press("Save");
    await gm.lookAt([6, 11], 0.65);
    await draw(gm, "Pit", [7, 12], [9, 14]);
    await gm.openMore();
    await gm.set({ Depth: "20", "Chute to": "demo: Midden" });
    await take("chute", { windows: true });
    await gm.press("Save");
    await addToken(gm, [5, 12]);
    await move(gm, [5, 12], [7, 12]);
  },

  async "house-rule"(gm, take) {
    await gm.openTab("Settings");
    await gm.press("Rules");
    await gm.press("Write a house rule");
    await gm.set({ "Start from": "Gritty falls" });
    await take("house-rule", { windows: true });
    await gm.press("Save and use");
    await gm.press("Close");
    await move(gm, [6, 3], [9, 3]);
  },
};
