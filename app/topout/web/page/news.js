// The card that tells what just happened, with the dice.

import { byId, classes, colourOf, fill, html } from "./dom.js";
import { last } from "./lists.js";
import { sentenceOf, worded } from "./text.js";

/** @import { CreatureView, Entry, LoggedRoll, PlayersScene } from "#view" */

const MOST_ROLLS = 4;
const SIZES = [1, 0.9, 0.8, 0.72, 0.65, 0.58, 0.5];

/**
 * @param {PlayersScene} scene
 * @param {CreatureView | undefined} mine
 */
export function showNews(scene, mine) {
  const { news, more_news: more } = (mine && scene.own_cards[mine.id]) ?? scene.card;
  const isUndo = scene.taken_back.length > 0;
  const told = isUndo ? scene.taken_back : news;
  const rolls = news.flatMap(rollRows).slice(0, MOST_ROLLS);
  const about = told.flatMap((entry) => entry.who ?? []);
  const states = classes({ undone: isUndo, reading: news.some((entry) => entry.kind === "aloud") });
  const card = byId("news");
  card.className = `card ${about.length ? colourOf(about[0]) : "nobody"} ${states}`;
  card.style.setProperty("--length", String(told.reduce((sum, entry) => sum + Math.max(30, entry.sentence.length), 0)));
  fill(
    card,
    html("p", { class: "lead" }, html("span", {}, isUndo ? "Taken back" : "Just now")),
    html("div", { class: "told" }, told.map(sentenceOf)),
    rolls.length > 0 && html("ul", { class: "rolls" }, rolls),
    more && html("p", { class: "more" }, "Also: ", worded(more)),
  );
}

/** Nobody scrolls a TV, so the words take the largest size in which they are whole. */
export function fitNews() {
  const card = byId("news");
  for (const size of SIZES) {
    card.style.setProperty("--size", String(size));
    if (card.scrollHeight <= card.clientHeight + 1) return;
  }
}

/** @param {PlayersScene} scene */
export const undoInWords = ({ taken_back: takenBack }) =>
  takenBack.length ? `Taken back: ${takenBack.map((entry) => entry.sentence).join(" ")}` : "";

/**
 * The dice of a fall are no check, and older saves have their checks only in words.
 * @param {Entry} entry
 */
function rollRows({ kind, rolls, details }) {
  if (rolls) return rolls.map(rollRow);
  return details && kind !== "summary" ? [html("li", { class: "plain" }, worded(last(details)))] : [];
}

/** @param {LoggedRoll} roll */
const rollRow = ({ name, purpose, total, target, outcome, grade, behind }) =>
  html(
    "li",
    {},
    html("b", { class: `total ${grade ? "good" : "danger"}` }, String(total).replace("-", "−")),
    html("span", { class: "verdict" }, worded(`${name}'s ${purpose} against ${target}: `), html("b", {}, outcome)),
    html("span", { class: "working" }, worded(behind.join(" · "))),
  );
