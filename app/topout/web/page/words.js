// Shortening the words that are sent.

import { last } from "./lists.js";

/** @import { CreatureView } from "#view" */

const SPARE_CHARACTERS = [..."23456789abcdefghijklmnopqrstuvwxyz"];

/**
 * By id, two characters that stand for each name where there is no room for it. No two are the same.
 * @param {CreatureView[]} creatures
 */
export function initialsOf(creatures) {
  /** @type {Map<number, string>} */
  const initials = new Map();
  const used = new Set();
  // In the order in which they were made, so that a newcomer or a new turn order changes nobody's.
  const inOrder = [...creatures].sort((a, b) => Number(a.is_foe) - Number(b.is_foe) || Math.abs(a.id) - Math.abs(b.id));
  for (const { id, name } of inOrder) {
    const free = possibleInitials(name).find((one) => !used.has(one.toLowerCase())) ?? String(id);
    used.add(free.toLowerCase());
    initials.set(id, free);
  }
  return initials;
}

/**
 * The best first: "Ki" for "Kioni", "G2" for "Goblin 2", and "12" for "Goblin 12".
 * @param {string} name
 */
function possibleInitials(name) {
  const words = name.trim().split(/\s+/);
  const [first, ...later] = words.join("");
  const ending = words.length > 1 ? last(words) : "";
  const seconds = [...[...ending].slice(0, 1), ...(later.length ? later : [""]), ...SPARE_CHARACTERS];
  return [...(/^\d\d$/.test(ending) ? [ending] : []), ...seconds.map((second) => first + second)];
}

/**
 * @param {string} text
 * @param {number} length
 */
export function shortened(text, length) {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}
