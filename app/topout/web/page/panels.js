// The words beside the cliff: the title, the clocks and each creature's state.

import { byId, classes, colourOf, fill, html } from "./dom.js";
import { toned, worded } from "./text.js";
import { isInWords, stateOf, whoseTurn } from "./turn.js";
import { initialsOf } from "./words.js";

/** @import { Cell, CreatureView, Heading, PlayersScene, View } from "#view" */

const ROOMY_PARTY = 6;
// The list's classes, and the room that is left to the big card and the log, from the roomiest down.
const LAYOUTS = [
  ["", "plenty"],
  ["brief", "plenty"],
  ["brief", "little"],
  ["crowded", "plenty"],
  ["crowded packed", "plenty"],
  ["crowded packed", "little"],
  ["crowded packed bare", "little"],
  ["crowded packed bare", "none"],
];

/** @param {View} view */
export function showHeader(view) {
  document.title = `${view.title} · Topout`;
  fill(byId("title"), view.title);
  fill(byId("round"), `Round ${view.round}`);
  fill(byId("facts"), view.facts.map(toned));
}

/** @param {View} view */
export function showClocks({ clocks }) {
  fill(
    byId("clocks"),
    clocks.map(({ name, ticks, size, text }) => {
      const dial = html("span", { class: "dial" });
      dial.style.setProperty("--share", String(ticks / size));
      return html("li", { class: classes({ full: ticks >= size }) }, dial, html("b", {}, worded(name)), " ", text);
    }),
  );
}

/**
 * @param {PlayersScene} scene
 * @param {CreatureView | undefined} mine
 */
export function showParty(scene, mine) {
  const { view } = scene;
  const list = byId("creatures");
  const creatures = mine ? [mine, ...view.creatures.filter((creature) => creature !== mine)] : view.creatures;
  fill(
    list,
    creatures.map((creature) => creatureRow(scene, creature, creature === mine, creature.id === whoseTurn(scene))),
  );
  fitParty();
}

/** Nobody scrolls a TV, so the list takes the roomiest layout in which it is whole. */
export function fitParty() {
  const [panel, list] = [byId("party"), byId("creatures")];
  const isLarge = list.children.length > ROOMY_PARTY;
  for (const [layout, room] of LAYOUTS.filter(([names]) => !isLarge || names.startsWith("crowded"))) {
    list.className = layout;
    byId("page").dataset.room = room;
    if (panel.scrollHeight <= panel.clientHeight + 1) return;
  }
  list.querySelector(".active")?.scrollIntoView({ block: "nearest" });
}

/**
 * @param {PlayersScene} scene
 * @param {CreatureView} creature
 * @param {boolean} isMine
 * @param {boolean} isActive
 */
function creatureRow(scene, creature, isMine, isActive) {
  const { view } = scene;
  const state = classes({ active: isActive, mine: isMine, other: !isMine, down: creature.health === "down" });
  const notes = stateOf(scene, creature);
  const cells = view.columns.map((column, index) => !isInWords(column) && stat(column, creature.cells[index]));
  return html(
    "li",
    { class: `${colourOf(creature.id)} ${state}`, "aria-current": isActive },
    html("span", { class: "badge", "aria-hidden": true }, initialsOf(view.creatures).get(creature.id)),
    html("h3", {}, html("bdi", {}, creature.name), creature.is_foe && html("span", { class: "unseen" }, ", a foe")),
    html("p", { class: "notes" }, notes.map(toned)),
    html("p", { class: "foremost" }, foremostOf(notes).map(toned)),
    html("dl", {}, cells),
  );
}

/**
 * A crowded list has room for one note, whole: the first that is a warning, or else the first.
 * @param {Cell[]} notes
 */
const foremostOf = (notes) =>
  [...notes.filter(({ tone }) => tone === "danger" || tone === "warn"), ...notes]
    .slice(0, 1)
    .map((note) => ({ ...note, text: note.brief || note.text, effect: "" }));

/**
 * @param {Heading} column
 * @param {Cell} cell
 */
function stat(column, cell) {
  const { gauge } = cell;
  const hasGauge = gauge !== null;
  const state = classes({ gauge: hasGauge, empty: cell.text === "–" });
  const value = html("dd", { class: cell.tone }, cell.text);
  if (hasGauge) value.style.setProperty("--share", String(Math.min(1, gauge)));
  return html(
    "div",
    { class: state, "data-rank": column.rank, title: cell.tip || column.tip },
    html("dt", {}, column.title),
    value,
  );
}
