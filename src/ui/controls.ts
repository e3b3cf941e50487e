import { ID, on } from "../foundry/documents";
import { launch } from "../foundry/text";
import { changeSetting, setting } from "../play/settings";
import { KINDS, type Kind } from "../terrain/marking";
import { drawWith, editAreas } from "./marking/drawing";
import { nextRound, openCasualties } from "./windows/casualties";

const ICONS: Record<Kind, string> = {
  ledge: "mountain",
  pit: "circle-down",
  floor: "bridge",
  opening: "square-minus",
  slope: "hill-rockslide",
  stairs: "stairs",
  patch: "water",
};

let held: { tool: string; putDown(): void } | null = null;

/** Takes up whichever of our tools is now the active one. */
function followTool(): void {
  const tool = ui.controls.control?.name === ID ? (ui.controls.tool?.name ?? "") : "";
  if (held?.tool === tool) return;
  held?.putDown();
  const kind = KINDS.find((each) => each === tool);
  held = kind ? { tool, putDown: drawWith(kind) } : tool === "edit" ? { tool, putDown: editAreas() } : null;
}

export function registerControls(): void {
  on("renderSceneControls", followTool);
  on("getSceneControlButtons", (controls: Record<string, object>) => {
    const later = (): void => void setTimeout(followTool);
    const tools = [
      { name: "edit", title: "Tool.edit", icon: "pen-to-square", onChange: later },
      ...KINDS.map((name) => ({ name, title: `Tool.${name}`, icon: ICONS[name], onChange: later })),
      {
        name: "overlay",
        title: "Field.overlay.label",
        icon: "eye",
        toggle: true,
        active: setting("overlay"),
        onChange: (_event: Event, active: boolean) => launch(() => changeSetting("overlay", active)),
      },
      { name: "casualties", title: "Casualties.title", icon: "kit-medical", button: true, onChange: openCasualties },
      {
        name: "nextRound",
        title: "Action.next-round",
        icon: "forward-step",
        button: true,
        onChange: () => launch(nextRound),
      },
    ].map((tool, order) => [
      tool.name,
      { ...tool, order, title: `HARDLANDING.${tool.title}`, icon: `fa-solid fa-${tool.icon}` },
    ]);
    controls[ID] = {
      name: ID,
      title: "HARDLANDING.title",
      icon: "fa-solid fa-person-falling",
      order: 90,
      visible: game.user.isGM,
      activeTool: "edit",
      tools: Object.fromEntries(tools),
      onChange: later,
    };
  });
}
