import { registerSearching } from "./actors/searching";
import { api } from "./api";
import { loadCommands } from "./commands/send";
import { keepPitsVisible } from "./foundry/depth";
import { ID } from "./foundry/documents";
import { hasExtraDamage } from "./foundry/extra-damage";
import { protectNewerData } from "./foundry/flags";
import { hasSlopedSides, HILLS } from "./foundry/hills";
import { onAnyHook, onHookAtOnce } from "./foundry/hooks";
import { loadWatchedCode, needWhenUsed } from "./foundry/late-code";
import { awaitLoaded, holdWorkFor, isLoaded, whenLoaded } from "./foundry/loading";
import { registerMoves, watchHudTyping } from "./foundry/moves";
import { lacksRuleset, loadRulebook, RULEBOOK } from "./foundry/rulebook";
import { chosenRulesetId, learnUsualRuleset } from "./foundry/ruleset";
import { learnUnits } from "./foundry/scenes";
import { registerSettings } from "./foundry/settings";
import { loadNeighbours } from "./foundry/sources/neighbours";
import { watchGround } from "./foundry/terrain";
import { loadPartials, runDetached } from "./foundry/text";
import { registerArrangingKey } from "./movement/arranging";
import { hasNoticeDc, NOTICING } from "./movement/late-noticing";
import { ROPES } from "./movement/late-ropes";
import { existing } from "./referee/guards";
import { startReferee } from "./referee/queue";
import { serveRequests } from "./referee/requests";
import { loadSystem, system } from "./systems/current";
import { hasTies } from "./tokens/ties";
import { registerRulesMenu } from "./ui/apps/rules-menu";
import { showFalls } from "./ui/canvas/falls";
import { followChutes } from "./ui/canvas/follow";
import { showOpenTraps } from "./ui/canvas/holes";
import { registerPreview } from "./ui/canvas/preview";
import { registerCard } from "./ui/chat/card";
import { registerNotices } from "./ui/chat/notices";
import { registerTokenHud } from "./ui/hud/token";
import { watchForTies } from "./ui/late-ties";
import { registerBehavior } from "./ui/marking/behavior";
import { registerLayer } from "./ui/marking/layer";
import type { Monks } from "./ui/monks/monks";
import { registerAnswerKey, showQuestions } from "./ui/questions";
import { guardRewinds } from "./watchers/ctrl-z";
import { watchFlight } from "./watchers/flight";
import { watchHealth } from "./watchers/health";
import { watchIncidents } from "./watchers/incidents";
import { watchMovingOn } from "./watchers/means";
import { noticeMoves } from "./watchers/moves";
import { watchOwnFalling } from "./watchers/own-falling";
import { watchPlacing } from "./watchers/placing";
import { followRefits } from "./watchers/refits";
import { watchSupport } from "./watchers/support";

async function loadChosenRule(): Promise<void> {
  if (lacksRuleset(chosenRulesetId())) await loadRulebook();
}

/** A change of setting may choose a rule that this window has not fetched. Which that is may wait on the adapter. */
function followSettings(): void {
  if (!isLoaded() || lacksRuleset(chosenRulesetId())) holdWorkFor(loadChosenRule);
}

// Monk's Active Tile Triggers calls this within its own `init`, which may come before ours.
onAnyHook("setupTileActions", (monks: Monks) =>
  runDetached(async () => (await import("./ui/monks/register")).registerActions(monks)),
);

onHookAtOnce("init", () => {
  registerSettings(followSettings);
  holdWorkFor(() => loadSystem().then(loadChosenRule));
  needWhenUsed(HILLS, ["Tile", "Region"], hasSlopedSides);
  needWhenUsed(RULEBOOK, ["Tile", "Region"], hasExtraDamage);
  needWhenUsed(ROPES, ["Token"], hasTies);
  needWhenUsed(NOTICING, ["Tile", "Region"], hasNoticeDc);
  loadNeighbours();
  learnUsualRuleset(() => system().ruleset);
  learnUnits((unit) => system().generic?.feetPerUnit(unit));
  registerMoves();
  registerBehavior();
  loadPartials();

  protectNewerData();
  watchGround();
  keepPitsVisible();
  showOpenTraps();
  followChutes();
  showFalls();
  watchHudTyping();
  registerArrangingKey();
  registerAnswerKey();
  noticeMoves();
  guardRewinds();
  watchMovingOn();
  watchPlacing();

  registerRulesMenu();
  registerCard();
  registerNotices();
  registerLayer();
  registerTokenHud();
  Object.assign(existing(game.modules.get(ID)), { api });
});

onHookAtOnce("setup", () => {
  registerPreview();
  registerSearching();
  whenLoaded(() => system().start());
});

onHookAtOnce("ready", () => {
  runDetached(awaitLoaded);
  whenLoaded(watchHealth);
  watchFlight();
  whenLoaded(watchOwnFalling);
  followRefits();
  watchIncidents();
  watchSupport();
  whenLoaded(showQuestions);
  whenLoaded(watchForTies);
  serveRequests(loadCommands);
  startReferee();
  if (!game.user.isGM) return;
  runDetached(loadWatchedCode);
  runDetached(async () => whenLoaded((await import("./watchers/gm")).watchForGm));
  runDetached(async () => whenLoaded((await import("./ui/marking/start")).startMarkingTools));
});
