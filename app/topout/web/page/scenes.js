// Showing a scene, live or in a replay. It is already in words, and is only laid out.

import { choose, followChoice, onPick } from "./character.js";
import { byId, fill } from "./dom.js";
import { same } from "./lists.js";
import { keepingThePlace, onLogChoice, showLog } from "./log.js";
import { fitNews, showNews, undoInWords } from "./news.js";
import { fitParty, showClocks, showHeader, showParty } from "./panels.js";
import { Picture } from "./picture/picture.js";
import { showTurn, showWaiting, turnInWords } from "./turn.js";

/** @import { CreatureView, Entry, PlayersScene, Seating } from "#view" */

const BEHIND = "Out of date. The GM's save is lost, or is not being written.";

export const picture = new Picture(byId("cliff"));
/** @type {PlayersScene | null} */
let shown = null;
/** @type {Seating | null} */
let seating = null;

/**
 * @param {PlayersScene | null} scene
 * @param {Entry[]} news To act out. By default, whatever has happened since the scene that is shown.
 */
export function showScene(scene, news = shown && scene ? newsSince(shown, scene) : []) {
  shown = scene;
  document.body.classList.toggle("waiting", !scene);
  showWarning(scene?.is_behind ? BEHIND : "");
  if (!scene) return showWaiting();
  keepingThePlace(() => {
    showHeader(scene.view);
    showClocks(scene.view);
    showForPlayer(scene, news);
  });
  announce([undoInWords(scene), ...news.map((entry) => entry.sentence), turnInWords(scene)].join(" ").trim());
}

/**
 * @param {PlayersScene} scene
 * @param {Entry[]} news
 */
function showForPlayer(scene, news) {
  const mine = followChoice(scene.view);
  document.body.classList.toggle("playing", mine !== undefined);
  showNews(scene, mine);
  showTurn(scene, mine, hasNoButtons(mine));
  showLog(scene, mine);
  showParty(scene, mine);
  fitNews();
  picture.show(scene, mine, news);
}

/** @param {Seating | null} latest */
export function showSeating(latest) {
  seating = latest;
  const mine = shown && followChoice(shown.view);
  if (shown && mine) showTurn(shown, mine, hasNoButtons(mine));
}

/** @param {CreatureView | undefined} mine */
const hasNoButtons = (mine) =>
  seating?.seats.some(({ who, ticket, controls }) => who === mine?.id && ticket && controls.occasion === "none") ?? false;

/**
 * Makes this climber the player's own, or with null nobody.
 * @param {number | null} id
 */
export function play(id) {
  if (!shown) return;
  choose(shown.view, id);
  showForPlayer(shown, []);
}

/**
 * @param {PlayersScene} before
 * @param {PlayersScene} scene
 */
export function newsSince(before, scene) {
  // Dice come and go as the GM shows or withholds targets, which is no news.
  /** @param {Entry[]} entries */
  const words = (entries) => entries.map((entry) => entry.sentence);
  if (same(words(before.entries), words(scene.entries))) return [];
  // A step that stopped for an answer tells its beginning again.
  return before.is_asking ? scene.news.filter((entry, i) => !same(entry, before.news[i])) : scene.news;
}

/** @param {string} words */
function announce(words) {
  if (byId("announcer").textContent !== words) fill(byId("announcer"), words);
}

/** @param {string} warning */
export function showWarning(warning) {
  if (byId("connection").textContent !== warning) fill(byId("connection"), warning);
  document.body.classList.toggle("out-of-date", warning !== "");
}

onPick(play);
onLogChoice(() => shown && showLog(shown, followChoice(shown.view)));
addEventListener("resize", fitParty);
addEventListener("resize", fitNews);
showWaiting();
