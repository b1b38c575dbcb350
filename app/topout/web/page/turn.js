// The card that says whose turn it is and what to roll or, on a player's own page, what lies ahead of them.

import { callPlayer } from "./attention.js";
import { byId, colourOf, fill, html } from "./dom.js";
import { toned, worded } from "./text.js";

/** @import { Asked, Cell, CreatureView, PlayersScene, View } from "#view" */

const ROLLS_NAMED = 4;

/**
 * @typedef {object} Turn
 * @property {number} [who]
 * @property {string} lead
 * @property {string} [ownLead] The lead on the page of the player whose turn it is.
 * @property {string} name
 * @property {string} task
 * @property {string} [requirement]
 * @property {string[]} [options]
 * @property {string} [ownOption]
 * @property {string} [aside]
 * @property {"yours" | "later" | "falling" | "pause" | "won" | "lost"} [mood]
 */

export function showWaiting() {
  show({ lead: "Topout", name: "Ready", task: "Waiting for the GM to open a climb" });
  callPlayer("", undefined, false);
}

/**
 * `mine` is the climber whom this player picked, if any.
 * @param {PlayersScene} scene
 * @param {CreatureView | undefined} mine
 */
export function showTurn(scene, mine) {
  const turn = turnOf(scene, mine);
  const isMyTurn = mine !== undefined && turn.who === mine.id;
  const isFalling = mine !== undefined && scene.falling.includes(mine.id);
  const ownOption = scene.asked?.catches?.find(({ who }) => who === mine?.id)?.text;
  const call = isMyTurn ? turn.ownLead : ownOption && `${turn.name}: you could catch`;
  callPlayer(isFalling ? "You are falling!" : (call ?? ""), mine, turn.mood === "falling");
  const outlook = scene.outlooks.find(({ who }) => who === mine?.id);
  const next = nextInWords(scene, mine);
  if (!mine || !outlook || scene.view.finished) return show(turn, footer(next));
  const state = html("p", { class: "notes own" }, stateOf(scene, mine).map(toned));
  if (isMyTurn) {
    const own = { ...turn, lead: turn.ownLead ?? turn.lead, mood: turn.mood ?? "yours" };
    return show(own, !turn.mood && state, footer(next));
  }
  if (turn.mood === "falling") return show({ ...turn, lead: isFalling ? "You are falling" : turn.lead, ownOption });
  const { who, title: lead, text: task, requirement } = outlook;
  const now = turn.who === undefined ? turn.name : `Now: ${turn.name}`;
  show({ who, lead, name: mine.name, task, requirement, mood: "later" }, state, footer(now, next));
}

/** @param {PlayersScene} scene */
export function turnInWords(scene) {
  const { lead, name, task, requirement, options = [] } = turnOf(scene);
  return [`${lead}: ${name}`, task, requirement, ...options].filter(Boolean).join(". ");
}

/**
 * The creature on whom the table's eyes are, or null.
 * @param {PlayersScene} scene
 */
export const whoseTurn = (scene) => turnOf(scene).who ?? null;

/**
 * What is true of a creature that needs no heading: their conditions, where they are, and then their notes.
 * @param {PlayersScene} scene
 * @param {CreatureView} creature
 * @returns {Cell[]}
 */
export function stateOf({ view: { columns }, falling }, { id, cells, notes }) {
  if (falling.includes(id)) return [{ ...cells[0], text: "falling", tone: "danger", tip: "" }];
  const words = cells.filter((cell, index) => isInWords(columns[index]) && cell.text && cell.text !== "–");
  // In a narrow row, a plain "clinging" must not push a condition out of sight.
  return [...words.filter((cell) => cell.tone), ...words.filter((cell) => !cell.tone), ...notes];
}

/** @param {View["columns"][number]} column */
export const isInWords = (column) => column.is_status || column.is_list;

/**
 * Of several rolls that are wanted at once, a player is shown their own.
 * @param {PlayersScene} scene
 * @param {CreatureView} [mine]
 * @returns {Turn}
 */
function turnOf({ view, asked: first, also_asked: others, falling }, mine) {
  const own = [first, ...others].find((one) => one && one.who === mine?.id);
  if (first && others.length && !own && !falling.length) return severalRolls([first, ...others]);
  const asked = own ?? first;
  if (asked?.kind === "fall") {
    const fall = { who: asked.who, name: asked.title, task: asked.text, options: asked.options };
    return { ...fall, lead: "Quick, before the fall", ownLead: "Quick, before you fall", mood: "falling" };
  }
  if (asked) {
    const roll = { who: asked.who, ownLead: `Roll now: ${asked.title}`, requirement: asked.requirement };
    const fallers = view.creatures.filter(({ id }) => falling.includes(id)).map(({ name }) => name);
    if (!fallers.length) return { ...roll, lead: asked.title, name: asked.name, task: asked.text };
    const name = `${fallers.join(" and ")} ${fallers.length > 1 ? "are" : "is"} falling`;
    return { ...roll, lead: "A roll in the fall", name, task: `${asked.title}: ${asked.text}`, mood: "falling" };
  }
  const { who, name, deed: task, requirement, time_left: timeLeft, ways } = view.prompt;
  if (view.finished) return endingOf(view);
  if (who === null) return { lead: "Between rounds", name: task, task: "", mood: "pause" };
  const options = ways.map((way) => (way.odds ? `${way.name}: ${way.odds}` : way.name));
  const aside = timeLeft && `Remaining: ${timeLeft}`;
  return { who, lead: "Whose turn", ownLead: "Your turn", name, task, requirement, options, aside };
}

/**
 * @param {Asked[]} rolls
 * @returns {Turn}
 */
function severalRolls(rolls) {
  const shown = rolls.length > ROLLS_NAMED + 1 ? rolls.slice(0, ROLLS_NAMED) : rolls;
  const names = shown.map(({ name }) => name);
  const lastName = shown === rolls ? names.pop() : `${rolls.length - shown.length} others`;
  const options = shown.map((roll) => [`${roll.title}: ${roll.text}`, roll.requirement].filter(Boolean).join(". "));
  const name = `${names.join(", ")} and ${lastName}`;
  return { who: rolls[0].who, lead: `Waiting for ${rolls.length} rolls`, name, task: "", options };
}

/**
 * Only a climb that brings everybody to the goal is shown as won.
 * @param {View} view
 * @returns {Turn}
 */
function endingOf({ creatures, ending, prompt }) {
  const party = creatures.filter((creature) => !creature.is_foe);
  const down = party.filter((climber) => climber.health === "down").length;
  const task = down ? (down === party.length ? "Everybody is down" : `${down} of ${party.length} down`) : "";
  return { lead: "The end", name: ending || prompt.deed, task, mood: down ? "lost" : ending ? "pause" : "won" };
}

/**
 * @param {PlayersScene} scene
 * @param {CreatureView | undefined} mine
 */
function nextInWords({ view, next_climber: id }, mine) {
  const next = view.creatures.find((creature) => creature.id === id);
  if (!next || view.finished) return "";
  return next === mine ? "You are the next climber" : `Next climber: ${next.name}`;
}

/** @param {string[]} parts */
const footer = (...parts) =>
  parts.some(Boolean) &&
  html(
    "p",
    { class: "meanwhile" },
    parts.map((part) => part && html("span", {}, worded(part))),
  );

/**
 * A player's own way to help comes first.
 * @param {string[]} options
 * @param {string | undefined} own
 */
const optionList = (options, own) =>
  html(
    "ul",
    { class: "options" },
    own && html("li", { class: "own" }, worded(own)),
    options.map((option) => option !== own && html("li", {}, worded(option))),
  );

/**
 * @param {Turn} turn
 * @param {(HTMLElement | false)[]} below
 */
function show(turn, ...below) {
  const card = byId("turn");
  card.className = `card ${turn.who === undefined ? "nobody" : colourOf(turn.who)} ${turn.mood ?? ""}`;
  card.style.setProperty("--name-length", String([...turn.name].length));
  card.style.setProperty("--task-length", String(turn.task.length + (turn.requirement?.length ?? 0) + 2));
  fill(
    card,
    html("p", { class: "lead" }, html("span", {}, worded(turn.lead)), html("span", {}, turn.aside)),
    html("h2", { class: "name" }, worded(turn.name)),
    html(
      "p",
      { class: "task" },
      html("span", { class: "roll" }, worded(turn.task)),
      " ",
      turn.requirement && html("span", { class: "needs" }, turn.requirement),
    ),
    turn.options?.length && optionList(turn.options, turn.ownOption),
    below,
  );
}
