// The card that tells what just happened, with the dice.

import { byId, colourOf, fill, html } from "./dom.js";
import { last } from "./lists.js";
import { sentenceOf, worded } from "./text.js";

/** @import { Entry, PlayersScene } from "#view" */

const MOST_TOLD = 3;
const MOST_ROLLS = 4;
/** @type {Entry["kind"][]} These give way, when a step tells more than the card holds. */
const ROUTINE = ["round", "calm", "turn", "climb", "slip", "summary"];
// "Ana's climb from 5 ft: 17 against DC 15, success; 1d20: 14; +3 Athletics"
const CHECK = /^(.+): ([-−]?\d+) (against [^;,]+), ([^;]+)(?:; (.*))?$/;

/** @param {PlayersScene} scene */
export function showNews({ news, taken_back: takenBack }) {
  const isUndo = takenBack.length > 0;
  const step = isUndo ? takenBack : news;
  // The header has the round.
  const all = step.length > 1 ? step.filter((entry) => entry.kind !== "round") : step;
  const told = weightiest(all);
  const rolls = told.flatMap((entry) => (entry.kind === "summary" ? [] : (entry.details ?? [])));
  const about = told.flatMap((entry) => entry.who ?? []);
  const untold = all.length - told.length;
  const card = byId("news");
  card.className = `card ${about.length ? colourOf(about[0]) : "nobody"} ${isUndo ? "undone" : ""}`;
  card.style.setProperty("--length", String(told.reduce((sum, entry) => sum + Math.max(30, entry.sentence.length), 0)));
  fill(
    card,
    html(
      "p",
      { class: "lead" },
      html("span", {}, isUndo ? "Taken back" : "Just now"),
      html("span", {}, untold > 0 && `and ${untold} more in the log`),
    ),
    html("div", { class: "told" }, told.map(sentenceOf)),
    !isUndo && rolls.length > 0 && html("ul", { class: "rolls" }, chosenRolls(rolls).map(rollRow)),
  );
}

/** @param {PlayersScene} scene */
export const undoInWords = ({ taken_back: takenBack }) =>
  takenBack.length ? `Taken back: ${takenBack.map((entry) => entry.sentence).join(" ")}` : "";

/**
 * In the order in which they happened. Text to read aloud comes first, then headlines, then the latest.
 * @param {Entry[]} entries
 */
function weightiest(entries) {
  /** @param {Entry} entry */
  const weight = (entry) => (entry.kind === "aloud" ? 3 : entry.headline ? 2 : ROUTINE.includes(entry.kind) ? 0 : 1);
  const kept = [...entries].sort((a, b) => weight(a) - weight(b)).slice(-MOST_TOLD);
  return entries.filter((entry) => kept.includes(entry));
}

/**
 * Checks come before the other dice, and later ones before earlier.
 * @param {string[]} lines
 */
function chosenRolls(lines) {
  const checks = lines.filter((line) => CHECK.test(line)).slice(-MOST_ROLLS);
  return checks.length < MOST_ROLLS && !CHECK.test(last(lines)) ? [...checks, last(lines)] : checks;
}

/** @param {string} line */
function rollRow(line) {
  const check = CHECK.exec(line);
  if (!check) return html("li", { class: "plain" }, worded(line));
  const [, purpose, total, against, outcome, working] = check;
  return html(
    "li",
    {},
    html("b", { class: `total ${/success/.test(outcome) ? "good" : /fail|fall/.test(outcome) ? "danger" : ""}` }, total),
    html("span", { class: "verdict" }, worded(purpose), ` ${against}: `, html("b", {}, outcome)),
    html("span", { class: "working" }, worded(working?.replace(/; /g, " · ") ?? "")),
  );
}
