// Draws the card, which comes ready made: whose turn it is and what to roll, or what lies ahead of this player.

import { callPlayer } from "./attention.js";
import { byId, colourOf, fill, html } from "./dom.js";
import { toned, worded } from "./text.js";

/** @import { Card, Cell, CreatureView, PlayersScene, View } from "#view" */

export function showWaiting() {
  show({ lead: "Topout", name: "Ready", task: "Waiting for the GM to open a climb" });
  callPlayer("", undefined, false);
}

/**
 * @param {PlayersScene} scene
 * @param {CreatureView | undefined} mine The climber whom this player picked, if any.
 * @param {boolean} hasNoButtons They are seated, and can tap nothing. A card that calls them would be untrue.
 */
export function showTurn(scene, mine, hasNoButtons) {
  const own = mine && scene.own_cards[mine.id];
  const card = !own || (hasNoButtons && own.occasion !== "none") ? scene.card : own;
  callPlayer(card.call, mine, card.mood === "falling");
  const isAboutMe = mine !== undefined && ["yours", "later"].includes(card.mood);
  show(card, isAboutMe && html("p", { class: "notes own" }, stateOf(scene, mine).map(toned)));
}

/** @param {PlayersScene} scene */
export const turnInWords = ({ card: { lead, name, task, requirement, options } }) =>
  [`${lead}: ${name}`, task, requirement, ...options].filter(Boolean).join(". ");

/**
 * The creature on whom the table's eyes are, or null.
 * @param {PlayersScene} scene
 */
export const whoseTurn = (scene) => scene.card.who;

/**
 * What is true of a creature that needs no heading: their conditions, where they are, and then their notes.
 * What a note says of a condition goes beside its name, so that no condition is named twice.
 * @param {PlayersScene} scene
 * @param {CreatureView} creature
 * @returns {(Cell & { effect?: string })[]}
 */
export function stateOf({ view: { columns } }, { cells, notes }) {
  const words = cells.filter((cell, index) => isInWords(columns[index]) && cell.text && cell.text !== "–");
  const names = new Set(words.flatMap((cell) => cell.names));
  /** @param {string} name */
  const effectOf = (name) => notes.filter((note) => note.names[0] === name && note.tip).map((note) => note.tip);
  /** @param {Cell} cell */
  const oneByOne = (cell) =>
    [...new Set(cell.names)].map((name) => ({ ...cell, text: name, brief: cell.text, effect: effectOf(name).join("; ") }));
  // In a narrow row, a plain "clinging" must not push a condition out of sight.
  return [
    ...words.filter((cell) => cell.tone).flatMap((cell) => (cell.names.length ? oneByOne(cell) : [cell])),
    ...words.filter((cell) => !cell.tone),
    ...notes.filter((note) => !note.names.some((name) => names.has(name))),
  ];
}

/** @param {View["columns"][number]} column */
export const isInWords = (column) => column.is_status || column.is_list;

/**
 * @param {Pick<Card, "lead" | "name" | "task"> & Partial<Card>} card
 * @param {HTMLElement | false} state
 */
function show({ lead, name, task, requirement = "", who = null, mood = "", aside, options, footer }, state = false) {
  const element = byId("turn");
  element.className = `card ${who === null ? "nobody" : colourOf(who)} ${mood}`;
  element.style.setProperty("--name-length", String([...name].length));
  element.style.setProperty("--task-length", String(task.length + requirement.length + 2));
  fill(
    element,
    html("p", { class: "lead" }, html("span", {}, worded(lead)), html("span", {}, aside)),
    html("h2", { class: "name" }, worded(name)),
    html(
      "p",
      { class: "task" },
      html("span", { class: "roll" }, worded(task)),
      " ",
      requirement && html("span", { class: "needs" }, requirement),
    ),
    listOf("ul", "options", "li", options),
    state,
    listOf("p", "meanwhile", "span", footer),
  );
}

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {string} name
 * @param {keyof HTMLElementTagNameMap} itemTag
 * @param {string[]} items
 */
const listOf = (tag, name, itemTag, items = []) =>
  items.length > 0 &&
  html(
    tag,
    { class: name },
    items.map((item) => html(itemTag, {}, worded(item))),
  );
