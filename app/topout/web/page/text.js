// Words that are sent, as elements.

import { html } from "./dom.js";

/** @import { Cell, Entry } from "#view" */

const RIGHT_TO_LEFT = "[\\u0590-\\u08ff\\ufb1d-\\ufdff\\ufe70-\\ufefc]";
const RIGHT_TO_LEFT_WORDS = new RegExp(`(${RIGHT_TO_LEFT}+(?:[ '\\u200c-]${RIGHT_TO_LEFT}+)*)`);
/** @type {Partial<Record<Entry["kind"], string>>} */
const TONES = {
  fall: "danger",
  harm: "danger",
  foe: "danger",
  hazard: "warn",
  event: "warn",
  clock: "warn",
  slip: "warn",
  goal: "good",
};

/**
 * An English sentence. A right-to-left name in it is set apart, or it would turn the words and numbers near it round.
 * @param {string} text
 */
export const worded = (text) => text.split(RIGHT_TO_LEFT_WORDS).map((part, i) => (i % 2 ? html("bdi", {}, part) : part));

/** @param {Cell & { effect?: string }} cell */
export const toned = ({ text, tone, tip, effect = "" }) =>
  html(
    "span",
    { class: tone, title: tip },
    worded(text),
    effect !== "" && html("span", { class: "effect" }, worded(`: ${effect}`)),
  );

/** @param {Entry} entry */
export function toneOf(entry) {
  const facts = (entry.facts ?? []).map((fact) => fact.what);
  const isCatch = entry.kind === "fall" && facts.includes("saved") && !facts.includes("hurt");
  return isCatch ? "good" : (TONES[entry.kind] ?? "");
}

/**
 * The GM's own text may be in any language, and so sets its own direction.
 * @param {Entry} entry
 */
export const sentenceOf = (entry) =>
  entry.kind === "aloud" || entry.kind === "ending"
    ? html("p", { class: "sentence aloud", dir: "auto" }, entry.paragraphs?.join("\n\n") ?? entry.sentence)
    : html("p", { class: `sentence ${toneOf(entry)}` }, worded(entry.sentence));
