// The card that is read from across the room: whose turn it is, and what to roll.

import { byId, colourOf, fill, html } from "./dom.js";

/** @import { CreatureView, PlayersScene } from "#view" */

/**
 * @typedef {object} Turn
 * @property {number} [who]
 * @property {string} lead
 * @property {string} [ownLead] The lead on the page of the player whose turn it is.
 * @property {string} name
 * @property {string} task
 * @property {string} [requirement]
 * @property {string[]} [options]
 * @property {string} [aside]
 * @property {"yours" | "later" | "falling" | "pause"} [mood]
 */

export function showWaiting() {
  show({ lead: "Topout", name: "Ready", task: "Waiting for the GM to open a climb" });
}

/**
 * `mine` is the climber whom this player picked, if any.
 * @param {PlayersScene} scene
 * @param {CreatureView | undefined} mine
 */
export function showTurn(scene, mine) {
  const turn = turnOf(scene);
  if (!mine || scene.view.finished) return show(turn);
  if (turn.who === mine.id) return show({ ...turn, lead: turn.ownLead ?? turn.lead, mood: turn.mood ?? "yours" });
  if (turn.mood === "falling" || !mine.roll) return show(turn);
  const now = html(
    "p",
    { class: `meanwhile ${colour(turn)}` },
    "Now: ",
    html("b", {}, turn.name),
    turn.task && ` · ${taskInFull(turn)}`,
  );
  const { id: who, name, roll: task, requirement } = mine;
  show({ who, lead: "Your next climb", name, task, requirement, mood: "later" }, now);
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
 * @param {PlayersScene} scene
 * @returns {Turn}
 */
function turnOf({ view, asked }) {
  const { who, name, deed: task, requirement, time_left: timeLeft } = view.prompt;
  if (asked?.kind === "fall") {
    const fall = { who: asked.who, name: asked.title, task: asked.text, options: asked.options };
    return { ...fall, lead: "Quick, before the fall", ownLead: "Quick, before you fall", mood: "falling" };
  }
  if (asked)
    return {
      who: asked.who,
      lead: asked.title,
      ownLead: `Roll now: ${asked.title}`,
      name: asked.name,
      task: asked.text,
      requirement: asked.requirement,
    };
  if (who === null) return { lead: view.finished ? view.title : "Between rounds", name: task, task: "", mood: "pause" };
  const aside = timeLeft && `Remaining: ${timeLeft}`;
  return { who, lead: "Whose turn", ownLead: "Your turn", name, task, requirement, aside };
}

/** @param {Turn} turn */
const taskInFull = ({ task, requirement }) => [task, requirement].filter(Boolean).join(". ");

/** @param {Turn} turn */
const colour = (turn) => (turn.who === undefined ? "nobody" : colourOf(turn.who));

/**
 * @param {Turn} turn
 * @param {HTMLElement} [footer]
 */
function show(turn, footer) {
  const card = byId("turn");
  card.className = `${colour(turn)} ${turn.mood ?? ""}`;
  card.style.setProperty("--name-length", String([...turn.name].length));
  card.style.setProperty("--task-length", String(taskInFull(turn).length));
  fill(
    card,
    html("p", { class: "lead" }, html("span", {}, turn.lead), html("span", {}, turn.aside)),
    html("h2", { class: "name", dir: "auto" }, turn.name),
    html(
      "p",
      { class: "task" },
      html("span", { class: "roll" }, turn.task),
      " ",
      turn.requirement && html("span", { class: "needs" }, turn.requirement),
    ),
    !!turn.options?.length &&
      html(
        "ul",
        { class: "options" },
        turn.options.map((option) => html("li", {}, option)),
      ),
    footer,
  );
}
