// Which climber this browser's player has picked. The choice follows a rename, and lasts from wall to wall.

import { byId, fill, html } from "./dom.js";
import { same } from "./lists.js";

/** @import { CreatureView, View } from "#view" */

/**
 * @typedef {object} Choice
 * @property {string} name
 * @property {number} [id]
 * @property {string} [title] With `others`, it tells whether the id is still from the same climb.
 * @property {string[]} [others]
 */

const picker = /** @type {HTMLSelectElement} */ (byId("character"));
let choice = stored();

/** @param {(id: number | null) => void} play */
export function onPick(play) {
  picker.addEventListener("change", () => play(picker.value ? Number(picker.value) : null));
}

/**
 * @param {View} view
 * @param {number | null} id
 */
export function choose(view, id) {
  const climbers = climbersIn(view);
  const mine = climbers.find((climber) => climber.id === id);
  const others = climbers.filter((climber) => climber !== mine).map(label);
  const chosen = mine ? { name: mine.name, id: mine.id, title: view.title, others } : { name: "" };
  if (same(chosen, choice)) return;
  choice = chosen;
  try {
    localStorage.setItem("climber", JSON.stringify(choice));
  } catch {
    // A browser may refuse to keep anything. The choice still holds until the page is closed.
  }
}

/**
 * Brings the list and the choice up to date, and returns the chosen climber.
 * @param {View} view
 */
export function followChoice(view) {
  const climbers = climbersIn(view);
  const { id, name, title, others = [] } = choice;
  const isSameParty = !others.length || climbers.some((climber) => others.includes(label(climber)));
  const stillThere = title === view.title && isSameParty ? climbers.find((climber) => climber.id === id) : undefined;
  const mine = stillThere ?? climbers.find((climber) => climber.name === name);
  if (mine) choose(view, mine.id);
  offer(climbers);
  picker.value = mine ? String(mine.id) : "";
  return mine;
}

/** @param {CreatureView[]} climbers */
function offer(climbers) {
  const offered = [...picker.options].slice(1).map((option) => label({ id: Number(option.value), name: option.label }));
  // Refilling the list would close it under a player's finger.
  if (same(climbers.map(label), offered)) return;
  fill(
    picker,
    html("option", { value: "" }, "I play…"),
    climbers.map(({ id, name }) => html("option", { value: id, label: name }, name)),
  );
}

/** @param {View} view */
const climbersIn = (view) => view.creatures.filter((creature) => !creature.is_foe);

/** @param {{ id: number, name: string }} climber */
const label = ({ id, name }) => `${id} ${name}`;

/** @returns {Choice} */
function stored() {
  try {
    /** @type {unknown} */
    const kept = JSON.parse(localStorage.getItem("climber") ?? "null");
    return /** @type {Choice | null} */ (kept) ?? { name: "" };
  } catch {
    return { name: "" };
  }
}
