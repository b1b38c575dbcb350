// The log, the latest first. A player can narrow it to their own climber.

import { byId, classes, colourOf, fill, html } from "./dom.js";
import { sentenceOf, worded } from "./text.js";

/** @import { CreatureView, Entry, PlayersScene } from "#view" */

const onlyMine = /** @type {HTMLInputElement} */ (byId("only-mine"));
const withDice = /** @type {HTMLInputElement} */ (byId("with-dice"));

/** @param {() => void} showAgain */
export function onLogChoice(showAgain) {
  for (const box of [onlyMine, withDice]) box.addEventListener("change", showAgain);
}

/**
 * @param {PlayersScene} scene
 * @param {CreatureView | undefined} mine
 */
export function showLog({ entries, earlier }, mine) {
  /** @param {Entry} entry */
  const isWanted = (entry) => !(mine && onlyMine.checked) || concerned(entry).includes(mine.id);
  const [recent, older] = [entries.filter(isWanted), earlier.filter(isWanted)];
  fill(
    byId("entries"),
    recent.map(entryRow),
    older.length > 0 && html("li", { class: "round" }, "Earlier hazards and falls"),
    older.map(entryRow),
    !recent.length && !older.length && html("li", { class: "round" }, "Nothing has happened to you lately."),
  );
}

/** @param {Entry} entry */
const concerned = (entry) => [...(entry.who ?? []), ...(entry.facts ?? []).map((fact) => fact.who)];

/** @param {Entry} entry */
function entryRow(entry) {
  const colour = entry.who?.length ? colourOf(entry.who[0]) : "";
  return html(
    "li",
    { class: `${colour} ${classes({ major: entry.headline, round: entry.kind === "round" })}` },
    sentenceOf(entry),
    withDice.checked && entry.details?.map((line) => html("p", { class: "working" }, worded(line))),
  );
}
