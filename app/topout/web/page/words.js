// Shortening the words that are sent.

import { last } from "./lists.js";

/**
 * Two characters that stand for a name where there is no room for it: "Ki", or "G2" for "Goblin 2".
 * @param {string} name
 */
export function initials(name) {
  const words = name
    .trim()
    .split(/\s+/)
    .map((word) => [...word]);
  return words.length > 1 ? words[0][0] + last(words)[0] : words[0].slice(0, 2).join("");
}

/**
 * @param {string} text
 * @param {number} length
 */
export function shortened(text, length) {
  const characters = [...text];
  return characters.length > length ? `${characters.slice(0, length - 1).join("")}…` : text;
}
