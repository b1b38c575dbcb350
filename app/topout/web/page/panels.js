// The words beside the cliff: the title, each creature's state and the latest events.

import { byId, classes, colourOf, fill, html } from "./dom.js";
import { whoseTurn } from "./turn.js";
import { initialsOf } from "./words.js";

/** @import { Cell, CreatureView, Entry, Heading, PlayersScene, View } from "#view" */

const ROOMY_PARTY = 6;
const LAYOUTS = ["", "brief", "crowded", "crowded packed"];
/** @type {Partial<Record<Entry["kind"], string>>} */
const ENTRY_TONES = { fall: "danger", harm: "danger", foe: "danger", hazard: "warn", slip: "warn", goal: "good" };

/** @param {View} view */
export function showHeader(view) {
  document.title = `${view.title} · Topout`;
  fill(byId("title"), view.title);
  fill(byId("round"), `Round ${view.round}`);
  fill(byId("facts"), view.facts.map(toned));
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
    creatures.map((creature) => creatureRow(view, creature, creature === mine, creature.id === whoseTurn(scene))),
  );
  fitParty();
}

/** Nobody scrolls a TV, so the list takes the roomiest layout in which it is whole. */
export function fitParty() {
  const [panel, list] = [byId("party"), byId("creatures")];
  for (const layout of LAYOUTS.slice(list.children.length > ROOMY_PARTY ? LAYOUTS.indexOf("crowded") : 0)) {
    list.className = layout;
    if (panel.scrollHeight <= panel.clientHeight + 1) return;
  }
  list.querySelector(".active")?.scrollIntoView({ block: "nearest" });
}

/** @param {Entry[]} entries */
export function showEntries(entries) {
  fill(byId("entries"), entries.map(entryRow));
  // On a phone the list is below the fold, so the picture carries its first line.
  fill(byId("caption"), entries[0]?.sentence);
}

/**
 * @param {View} view
 * @param {CreatureView} creature
 * @param {boolean} isMine
 * @param {boolean} isActive
 */
function creatureRow(view, creature, isMine, isActive) {
  const state = classes({ active: isActive, mine: isMine, other: !isMine, down: creature.health === "down" });
  const status = creature.cells.filter((_, index) => view.columns[index].is_status);
  const cells = view.columns.map((column, index) => !column.is_status && stat(column, creature.cells[index]));
  return html(
    "li",
    { class: `${colourOf(creature.id)} ${state}`, "aria-current": isActive },
    html("span", { class: "badge", "aria-hidden": true }, initialsOf(view.creatures).get(creature.id)),
    html("h3", {}, html("bdi", {}, creature.name), creature.is_foe && html("span", { class: "unseen" }, ", a foe")),
    html("p", { class: "notes" }, [...status, ...creature.notes].map(toned)),
    html("dl", {}, cells),
  );
}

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

/** @param {Cell} cell */
const toned = (cell) => html("span", { class: cell.tone, title: cell.tip }, cell.text);

/** @param {Entry} entry */
function entryRow(entry) {
  const colour = entry.who?.length ? colourOf(entry.who[0]) : "";
  const emphasis = classes({ major: entry.headline, round: entry.kind === "round" });
  return html("li", { class: `${colour} ${emphasis} ${ENTRY_TONES[entry.kind] ?? ""}` }, entry.sentence);
}
