// The log, the latest first. A player can narrow it to their own climber.

import { byId, classes, colourOf, fill, html } from "./dom.js";
import { sentenceOf, worded } from "./text.js";

/** @import { CreatureView, Entry, PlayersScene } from "#view" */

const MOST_ROWS = 90;
/** @type {Entry["kind"][]} What can come between a cause and what it does to somebody. */
const CONSEQUENCES = ["harm", "fall", "hazard", "event", "check", "aloud", "clock", "ruling", "tire"];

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
  const me = onlyMine.checked ? mine : undefined;
  const [recent, older] = me
    ? [aboutOne(entries, me.id), aboutOne(earlier, me.id)]
    : [entries.slice(0, MOST_ROWS), [...entries.slice(MOST_ROWS).filter(isDanger), ...earlier]];
  fill(
    byId("entries"),
    me ? underRounds(recent) : recent.map(entryRow),
    older.length > 0 && heading("Earlier hazards and falls"),
    underRounds(older),
    !recent.length && !older.length && heading("Nothing has happened to you lately."),
  );
}

/**
 * New entries come in at the top, so whoever is reading further down is scrolled along with their line.
 * @param {() => void} redraw
 */
export function keepingThePlace(redraw) {
  const list = byId("entries");
  const scroller = list.scrollTop ? list : document.documentElement;
  const middle = scroller === list ? list.getBoundingClientRect().top : innerHeight / 2;
  const isReading = scroller.scrollTop > 0 && list.getBoundingClientRect().top <= middle;
  const line = isReading && [...list.children].find((row) => row.getBoundingClientRect().bottom > middle);
  if (!line) return redraw();
  // A sentence can come twice in a round, so they are counted from the oldest.
  const alike = () => [...list.children].filter((row) => row.getAttribute("data-said") === said).reverse();
  /** @param {Element} row */
  const topOf = (row) => row.getBoundingClientRect().top - (scroller === list ? list.getBoundingClientRect().top : 0);
  const [said, top] = [line.getAttribute("data-said"), topOf(line)];
  const place = alike().indexOf(line);
  redraw();
  const again = alike()[place];
  if (again) scroller.scrollTop += topOf(again) - top;
}

/**
 * A climber's entries, with whatever brought each about: a hazard, an event, a cut rope, or another's fall.
 * @param {Entry[]} entries
 * @param {number} id
 */
function aboutOne(entries, id) {
  /** @type {Entry | null} */
  let effect = null;
  return entries.filter((entry) => {
    const isOwn = concerned(entry).includes(id);
    const isCause = effect !== null && canCause(entry, effect);
    if (isOwn || !CONSEQUENCES.includes(entry.kind)) effect = CONSEQUENCES.includes(entry.kind) ? entry : null;
    return isOwn || isCause;
  });
}

/**
 * @param {Entry} entry
 * @param {Entry} effect
 */
const canCause = ({ kind, who }, effect) =>
  kind === "hazard" || kind === "event" || (kind === "harm" && !who) || (kind === "fall" && effect.kind === "fall");

/** @param {Entry} entry */
const isDanger = ({ kind }) => ["hazard", "harm", "fall", "check", "event"].includes(kind);

/** @param {string} words */
const heading = (words) => html("li", { class: "round", "data-said": words }, words);

/** @param {Entry[]} entries */
const underRounds = (entries) =>
  entries.map((entry, i) => [entry.round !== entries[i - 1]?.round && heading(`Round ${entry.round}`), entryRow(entry)]);

/** @param {Entry} entry */
const concerned = (entry) => [...(entry.who ?? []), ...(entry.facts ?? []).map((fact) => fact.who)];

/** @param {Entry} entry */
function entryRow(entry) {
  const colour = entry.who?.length ? colourOf(entry.who[0]) : "";
  return html(
    "li",
    {
      class: `${colour} ${classes({ major: entry.headline, round: entry.kind === "round" })}`,
      "data-said": `${entry.round} ${entry.sentence}`,
    },
    sentenceOf(entry),
    withDice.checked && entry.details?.map((line) => html("p", { class: "working" }, worded(line))),
  );
}
