import { flagOf, FORMAT, ID, on, type Stored } from "../../foundry/documents";
import { BEHAVIOR, isTile, mark, markingOf } from "../../foundry/markings";
import { optionsOf, SCENE_MODES } from "../../foundry/scenes";
import { launch, render, t } from "../../foundry/text";
import { feetPerUnit } from "../../rules/lengths";
import type { Marking } from "../../terrain/marking";
import { embed, place, requireSound, valuesOf } from "../forms/embed";
import { feetScale } from "../forms/fields";
import { Panel } from "../forms/panel";
import { markingSection } from "./section";

export interface Sheet<Document> {
  document: Document;
  setPosition(position?: object): unknown;
}

type Markable = Stored & { documentName: string };

/** Adds to a sheet once it has rendered, and lets it find its new height. */
export function extend<Document>(hook: string, add: (document: Document, element: HTMLElement) => Promise<void>): void {
  on(hook, (sheet: Sheet<Document>, element: HTMLElement) =>
    launch(async () => {
      // v14's palettes extend the sheets, and edit many documents or none.
      if ("SETTING_KEY" in sheet.constructor) return;
      await add(sheet.document, element);
      if (element.isConnected) sheet.setPosition();
    }),
  );
}

const tabOf = (sheet: HTMLElement, name: string): Element =>
  sheet.querySelector(`.tab[data-tab="${name}"]`) ??
  sheet.querySelector(".tab, .standard-form .standard-form") ??
  sheet;

/** One window that marks all of these tiles, or region behaviours, alike. */
export async function openMarking(documents: Markable[]): Promise<void> {
  const [first] = documents as [Markable];
  const where = isTile(first) ? first : ((first as RegionBehavior).parent as RegionDocument);
  const { root, spec } = await markingSection({
    id: first.uuid,
    place: where,
    marking: markingOf(first) ?? {},
    prefix: "",
  });
  Panel.open({
    name: "marking",
    title: t(documents.length > 1 ? "Area.markMany" : "Area.mark", { count: documents.length }),
    icon: "fa-mountain",
    position: { width: 500, left: 120, top: 70 },
    html: () => render("form", { buttons: [{ action: "save", label: t("Action.save"), icon: "fa-check" }] }),
    rendered: (content) => content.querySelector(".hl-body")!.prepend(root),
    async click(_action, _button, panel) {
      requireSound(panel.element);
      const marking = { ...valuesOf(root, spec), format: FORMAT } as Partial<Marking>;
      for (const document of documents) await mark(document, marking);
      await panel.close({ animate: false });
    },
  });
}

async function extendScene(scene: Scene, sheet: HTMLElement): Promise<void> {
  const { mode, unitFeet } = optionsOf(scene);
  const fields = [
    { name: "mode", key: "sceneMode", type: "select", choices: SCENE_MODES, value: mode } as const,
    feetPerUnit(scene.grid.units) === null &&
      ({ name: "unitFeet", type: "length", optional: true, least: 0.01, value: unitFeet } as const),
  ];
  const section = await embed({
    legend: "title",
    sections: [{ fields }],
    scale: feetScale(),
    prefix: `flags.${ID}.scene.`,
  });
  place(sheet, tabOf(sheet, "grid"), section, "scene");
}

export function extendSheets(): void {
  extend("renderTileConfig", async (tile: TileDocument, sheet) => {
    const { root } = await markingSection({
      id: tile.uuid,
      place: tile,
      marking: flagOf(tile, "area"),
      prefix: `flags.${ID}.area.`,
    });
    place(sheet, tabOf(sheet, "position"), root, "area");
  });

  extend("renderRegionBehaviorConfig", async (behavior: RegionBehavior, sheet) => {
    if ((behavior.type as string) !== BEHAVIOR) return;
    const { root } = await markingSection({
      id: behavior.uuid,
      place: behavior.parent!,
      marking: markingOf(behavior),
      prefix: "system.",
    });
    // Ours takes the place of the plain fields that Foundry makes from the schema.
    const plain = sheet.querySelector('[name="system.kind"]')?.closest("fieldset");
    place(sheet, plain?.parentElement ?? sheet, root, "area");
    plain?.remove();
  });

  extend("renderSceneConfig", extendScene);
}
