/** Foundry's hooks and the module's own, typed by name. Foundry's types lack v14's, and know nothing of our flags. */
import type { TieKindName } from "../resolve/ties";
import type { Landing, Leg } from "../rules/fall-parts";
import type { FallResult } from "../storage/card";
import type { TrapAction } from "../terrain/traps";
import type { Data, Stored } from "./documents";
import { isLoaded, whenLoaded } from "./loading";

/** What the create, update and delete hooks of each kind of document are called with. */
interface Documents {
  Actor: Actor;
  ActiveEffect: ActiveEffect;
  ChatMessage: ChatMessage;
  Combat: Combat;
  Drawing: DrawingDocument;
  Item: Item;
  Level: Stored & { parent: Scene };
  Region: RegionDocument;
  RegionBehavior: RegionBehavior;
  Scene: Scene;
  Tile: TileDocument;
  Token: TokenDocument;
  Wall: WallDocument;
}

type DocumentHooks = {
  [Name in keyof Documents as `${"preCreate" | "preUpdate" | "update"}${Name}`]: [
    document: Documents[Name],
    changes: Data,
    options: Data,
    userId: string,
  ];
} & {
  [Name in keyof Documents as `${"create" | "preDelete" | "delete"}${Name}`]: [
    document: Documents[Name],
    options: Data,
    userId: string,
  ];
};

/** How far a token is to be pushed, and in how many degrees clockwise from north. */
export interface PushDetails {
  feet: number;
  direction: number;
}

/** What is done to a trap, and the token that tries it, if it is not the GM's own doing. */
export interface TrapDetails {
  action: TrapAction;
  token?: TokenDocument;
}

/** The hooks of `docs/api.md`. */
interface OwnHooks {
  "hard-landing.prePush": [token: TokenDocument, push: PushDetails];
  "hard-landing.push": [token: TokenDocument, push: PushDetails & { card: string | null }];
  "hard-landing.preTrap": [place: TileDocument | RegionDocument, details: TrapDetails];
  "hard-landing.trap": [place: TileDocument | RegionDocument, details: TrapDetails];
  "hard-landing.preTie": [tokens: TokenDocument[], tie: { kind: TieKindName; feet?: number }];
  "hard-landing.tie": [tokens: TokenDocument[], tie: { kind: TieKindName; feet?: number }];
  "hard-landing.preFall": [token: TokenDocument, fall: { legs: Leg[]; landing: Landing }];
  "hard-landing.fall": [token: TokenDocument, result: FallResult];
  "hard-landing.undo": [token: TokenDocument, result: FallResult];
}

export interface Hud<Document> {
  document: Document;
  close(): unknown;
}

export interface HookArgs extends DocumentHooks, OwnHooks {
  init: [];
  setup: [];
  ready: [];
  canvasReady: [];
  canvasPan: [];
  canvasTearDown: [];
  updateWorldTime: [];
  userConnected: [user: User, connected: boolean];
  preMoveToken: [token: TokenDocument, movement: Movement, operation: Data];
  moveToken: [token: TokenDocument, movement: Movement, operation: Data, user: User];
  controlToken: [];
  stopToken: [token: TokenDocument];
  refreshDrawing: [drawing: foundry.canvas.placeables.Drawing];
  refreshToken: [token: Token];
  sightRefresh: [];
  refreshTile: [tile: foundry.canvas.placeables.Tile];
  getSceneControlButtons: [controls: Record<string, object>];
  renderSceneControls: [];
  renderChatMessageHTML: [message: ChatMessage, html: HTMLElement];
  renderTokenHUD: [hud: Hud<TokenDocument>, element: HTMLElement];
  renderTileHUD: [hud: Hud<TileDocument>, element: HTMLElement];
}

export type HookName = keyof HookArgs;

interface AnyHooks {
  on(hook: string, listener: (...args: never) => unknown): number;
  off(hook: string, id: number): void;
  call(hook: string, ...args: unknown[]): boolean;
  callAll(hook: string, ...args: unknown[]): void;
}

const hooks = (): AnyHooks => Hooks as unknown as AnyHooks;

/** Listens to a hook whose name is not known until the module runs, or is a game system's. Gives the function that stops. */
export function onAnyHook(hook: string, listener: (...args: never) => unknown): () => void {
  const id = hooks().on(hook, listener);
  return () => hooks().off(hook, id);
}

/**
 * Gives the function that stops listening. A call that comes while the window is loading is heard once it has loaded, unless it
 * is of a hook that comes before a write, which is too late to change by then.
 */
export function onHook<Name extends HookName>(hook: Name, listener: (...args: HookArgs[Name]) => unknown): () => void {
  return onHookAtOnce(hook, (...args) => {
    if (isLoaded()) return listener(...args);
    return hook.startsWith("pre") ? undefined : whenLoaded(() => listener(...args));
  });
}

/** For a listener that needs no rule, nor the adapter, nor the ground, whose unit the adapter may give. */
export const onHookAtOnce = <Name extends HookName>(
  hook: Name,
  listener: (...args: HookArgs[Name]) => unknown,
): (() => void) => onAnyHook(hook, listener);

/** Gives false if a listener has cancelled what was about to happen. */
export const callCancellableHook = <Name extends keyof OwnHooks>(hook: Name, ...args: OwnHooks[Name]): boolean =>
  hooks().call(hook, ...args) !== false;

export const callHook = <Name extends keyof OwnHooks>(hook: Name, ...args: OwnHooks[Name]): void =>
  hooks().callAll(hook, ...args);

/** The hooks that come before and after each way of changing a kind of document. */
export const changesOf = <Name extends keyof Documents>(
  name: Name,
): [before: `pre${"Create" | "Update" | "Delete"}${Name}`, after: `${"create" | "update" | "delete"}${Name}`][] => [
  [`preCreate${name}`, `create${name}`],
  [`preUpdate${name}`, `update${name}`],
  [`preDelete${name}`, `delete${name}`],
];
