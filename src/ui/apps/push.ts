/** The window that asks who is pushed, how far, and which way. */
import { aimPush } from "../../commands/orders";
import { sendPush } from "../../commands/send";
import { listPushedBy } from "../../foundry/card-index";
import { chatMode } from "../../foundry/chat";
import { onHook } from "../../foundry/hooks";
import { rulesetInUse } from "../../foundry/ruleset";
import { scaleOf } from "../../foundry/scale";
import { notify, runDetached, t } from "../../foundry/text";
import { positionOf } from "../../foundry/tokens";
import { inUnits, type Scale } from "../../rules/lengths";
import { Refusal, words } from "../../rules/words";
import type { Push } from "../../storage/card";
import type { PixelPoint } from "../../terrain/geometry";
import { ridersAt } from "../../tokens/mounts";
import { takePointer } from "../canvas/pointer";
import { PushPreview } from "../canvas/push-preview";
import { ARROWS, bearingNamed, COMPASS } from "../compass";
import { findInput } from "../forms/fields";
import { pressAndClose } from "../forms/press";
import { readCheck, readFeet } from "../forms/read";
import { HardLandingWindow, templatePart } from "./base";
import { showWindow } from "./open-windows";

export interface PushTarget {
  token: TokenDocument;
  feet: number;
  ticked: boolean;
}

/** A push as it is filled in, by a user's targets or by a game's own card. */
export interface PushProposal {
  targets: PushTarget[];
  /** It is never pushed. Away and Toward are measured from it, or from `origin`, or else from a point that is clicked. */
  pusher?: TokenDocument;
  origin?: PixelPoint;
  /** The way that has the focus. */
  way: "away" | "toward" | "any";
  /** The rule allows any shorter distance. */
  upTo?: boolean;
  /** The key of the offer, which is taken once for each target. */
  offer?: string;
}

type Aim = Pick<Push, "direction" | "from" | "toward">;

/** All of a push but its aim. */
interface Choices {
  targets: PushTarget[];
  collide: boolean;
  offer?: string;
}

/** The compass as a grid, with a gap in the middle. */
const ROSE = [7, 0, 1, 6, -1, 2, 5, 4, 3];

const WIDTH = 320;
/** The pixels that the scene controls and the sidebar take up, at either side of the screen. */
const CONTROLS = 120;
const SIDEBAR = 340;

let lastFeet = 10;

const originOf = ({ origin, pusher }: PushProposal): PixelPoint | undefined =>
  origin ?? pusher?.getCenterPoint(positionOf(pusher));

/** The window opens beside the sidebar or the scene controls, whichever is further from those who are pushed. */
function chooseLeft(targets: PushTarget[]): number {
  const centres = targets.flatMap(({ token }) => token.object?.center ?? []);
  const measureRoom = (left: number): number =>
    Math.min(...centres.map((centre) => Math.abs(canvas.clientCoordinatesFromCanvas(centre).x - left - WIDTH / 2)));
  const besideSidebar = innerWidth - WIDTH - SIDEBAR;
  return measureRoom(CONTROLS) > measureRoom(besideSidebar) ? CONTROLS : besideSidebar;
}

/** `way` is away, toward, or a point of the compass. The first two have no aim without a point. */
function aimOf(way: string, point?: PixelPoint): Aim | undefined {
  if (way !== "away" && way !== "toward") return { direction: bearingNamed(way) };
  return point && { [way === "away" ? "from" : "toward"]: { x: point.x, y: point.y } };
}

/** Those whom this user may be shown, and for whom the offer is still open. */
function listOpenTargets({ targets, pusher, offer }: PushProposal): PushTarget[] {
  const known = targets.filter(({ token }) => token !== pusher && (game.user.isGM || !token.hidden || token.isOwner));
  const taken = offer ? listPushedBy(offer) : [];
  const open = known.filter(({ token }) => !taken.includes(token));
  if (open.length === 0) throw new Refusal(known.length ? "pushTaken" : "noToken");
  return open;
}

async function sendChoices({ targets, collide, offer }: Choices, aim: Aim): Promise<void> {
  const tokens = targets.map(({ token }) => token.uuid);
  const feetEach = targets.map(({ feet }) => feet);
  await sendPush({ tokens, feet: Math.max(...feetEach), feetEach, collide, offer, ...aim, mode: chatMode() });
}

/** Nothing is shown while the choices are incomplete, or the scene's ground cannot be read. Pressing a button says why. */
function previewChoices(preview: PushPreview, read: () => Choices, aim: Aim | undefined): void {
  runDetached(async () => {
    try {
      preview.hide();
      const { targets, collide } = read();
      const pushes = aim ? targets.map(({ token, feet }) => aimPush(token, { ...aim, feet })) : [];
      await preview.show(pushes, collide);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
    }
  });
}

/** Pushes away from, or toward, the next point that the user clicks on the map, unless Escape comes first. */
function pickPoint(choices: Choices, way: string): void {
  notify("info", words(way === "away" ? "Push.pickPoint" : "Push.pickPull"));
  const preview = new PushPreview();
  const stops = [
    takePointer({
      move: (point) => previewChoices(preview, () => choices, aimOf(way, point)),
      up(point) {
        release();
        const aim = aimOf(way, point);
        if (aim) runDetached(() => sendChoices(choices, aim));
      },
      key({ key }) {
        if (key === "Escape") release();
        return key === "Escape";
      },
    }),
    onHook("canvasTearDown", release),
  ];
  function release(): void {
    for (const stop of stops) stop();
    preview.hide();
  }
}

class PushWindow extends HardLandingWindow {
  static override DEFAULT_OPTIONS = {
    window: { title: "HARDLANDING.Action.push", icon: "fa-solid fa-hand-fist" },
    position: { width: WIDTH },
    form: { handler: pressAndClose(this.#pushFavouredWay) },
    actions: { push: pressAndClose(this.#pushThisWay) },
  };

  static override PARTS = { body: templatePart("push") };

  readonly #preview = new PushPreview();
  readonly #scale: Scale;
  /** The way whose button has the focus, or last had it. */
  #focused: string;
  #stops: (() => void)[] = [];

  constructor(private readonly proposal: PushProposal) {
    super({ position: { left: chooseLeft(proposal.targets), top: 60 } });
    this.#scale = scaleOf(proposal.targets[0]?.token.parent);
    this.#focused = this.#favoured;
  }

  /** The way that Enter takes. */
  get #favoured(): string {
    return this.proposal.way === "toward" ? "toward" : "away";
  }

  get #hasOneDistance(): boolean {
    return new Set(this.proposal.targets.map(({ feet }) => feet)).size === 1;
  }

  #describeRiders(): string[] {
    return this.proposal.targets.flatMap(({ token: mount }) => {
      const riders = ridersAt(mount).filter(({ token }) => game.user.isGM || !token.hidden);
      return riders.length ? t("Push.carries", { name: mount.name, names: riders.map(({ token }) => token.name) }) : [];
    });
  }

  protected override async _prepareContext(): Promise<object> {
    const { targets, pusher, origin, upTo } = this.proposal;
    const rows = targets.map(({ token: { name }, feet, ticked }, index) => ({
      tick: { name: `moves-${index}`, label: name, value: ticked },
      distance: {
        name: this.#hasOneDistance ? "distance" : `distance-${index}`,
        label: this.#hasOneDistance ? t("Field.distance.label") : t("Push.distanceOf", { name }),
        value: inUnits(feet, this.#scale),
      },
    }));
    const guide = origin
      ? t("Push.fromOrigin")
      : pusher
        ? t("Push.fromPusher", { name: pusher.name })
        : t("Push.fromPoint");
    return {
      ticks: rows.map(({ tick }) => tick),
      distances: rows.map(({ distance }) => distance).slice(0, this.#hasOneDistance ? 1 : undefined),
      notes: [...this.#describeRiders(), ...(upTo ? [t("Push.upTo")] : [])],
      guide,
      unit: this.#scale.name,
      collides: Boolean(rulesetInUse().collision),
      ways: (["away", "toward"] as const).map((way) => ({
        way,
        label: t(`Push.${way}`),
        favoured: way === this.#favoured,
      })),
      rose: ROSE.map((index) => {
        const way = COMPASS[index];
        return way ? { way, label: t(`Compass.${way}`), arrow: ARROWS[index] } : {};
      }),
    };
  }

  /** The map shows the way that is under the pointer, or else the one that has the focus. */
  protected override async _onFirstRender(): Promise<void> {
    await super._onFirstRender();
    const wayAt = ({ target }: Event): string | undefined => (target as HTMLElement).dataset.way;
    const show = (way = this.#focused): void =>
      previewChoices(this.#preview, () => this.#readChoices(), aimOf(way, originOf(this.proposal)));
    this.element.addEventListener("focusin", (event) => show((this.#focused = wayAt(event) ?? this.#favoured)));
    this.element.addEventListener("pointerover", (event) => wayAt(event) && show(wayAt(event)));
    this.element.addEventListener("pointerout", (event) => wayAt(event) && show());
    this.element.addEventListener("input", () => show());
    this.#stops = [
      onHook("canvasPan", () => show()),
      onHook("moveToken", (token) => {
        this.#untickMoved(token);
        show();
      }),
    ];
    show();
  }

  /** A target that moves while an offer's window is open may have been pushed by another module. */
  #untickMoved(moved: TokenDocument): void {
    const { targets, offer } = this.proposal;
    const tick = offer && findInput(this.element, `moves-${targets.findIndex(({ token }) => token === moved)}`);
    if (tick) tick.checked = false;
  }

  protected override _onClose(): void {
    for (const stop of this.#stops) stop();
    this.#preview.hide();
  }

  #readChoices(): Choices {
    const { element, proposal } = this;
    const targets = proposal.targets.flatMap((target, index) => {
      if (!readCheck(element, `moves-${index}`)) return [];
      const field = this.#hasOneDistance ? "distance" : `distance-${index}`;
      return { ...target, feet: readFeet(element, field, this.#scale, { least: 1 }) };
    });
    if (targets.length === 0) throw new Refusal("nobodyTicked");
    return { targets, collide: readCheck(element, "collide") ?? true, offer: proposal.offer };
  }

  async #push(way: string): Promise<void> {
    const choices = this.#readChoices();
    if (!choices.offer) lastFeet = choices.targets[0]?.feet ?? lastFeet;
    const aim = aimOf(way, originOf(this.proposal));
    if (aim) await sendChoices(choices, aim);
    else pickPoint(choices, way);
  }

  static #pushThisWay(this: PushWindow, _event: Event, button: HTMLElement): Promise<void> {
    return this.#push(button.dataset.way ?? "");
  }

  static #pushFavouredWay(this: PushWindow): Promise<void> {
    return this.#push(this.#favoured);
  }
}

export async function showPush(proposal: PushProposal): Promise<void> {
  await showWindow("push", new PushWindow({ ...proposal, targets: listOpenTargets(proposal) }));
}

/** Pushes those who are ticked with no window, unless the proposal leaves something to choose. */
export async function makePush(proposal: PushProposal): Promise<void> {
  const targets = listOpenTargets(proposal).filter(({ ticked }) => ticked);
  const aim = proposal.way !== "any" && aimOf(proposal.way, originOf(proposal));
  if (aim && targets.length) await sendChoices({ targets, collide: true, offer: proposal.offer }, aim);
  else await showPush(proposal);
}

/** The selected tokens are pushed, unless the user has targeted others. Then the targets are, by one of the selected. */
export async function openPush(selected: TokenDocument[]): Promise<void> {
  const targeted = [...game.user.targets].map(({ document }) => document);
  const pusher = targeted.some((token) => !selected.includes(token))
    ? (selected.find((token) => !targeted.includes(token)) ?? selected[0])
    : undefined;
  const targets = (pusher ? targeted : selected).map((token) => ({ token, feet: lastFeet, ticked: true }));
  await showPush({ targets, pusher, way: "away" });
}
