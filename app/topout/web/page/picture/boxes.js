// Rectangles, for keeping things off each other.

/** @import { Point, Size } from "./maths.js" */

/** @typedef {Point & Size} Box Its x and y are its middle. */

/**
 * The area that they share.
 * @param {Box} a
 * @param {Box} b
 */
export function overlap(a, b) {
  const across = Math.min((a.width + b.width) / 2 - Math.abs(a.x - b.x), a.width, b.width);
  const down = Math.min((a.height + b.height) / 2 - Math.abs(a.y - b.y), a.height, b.height);
  return Math.max(0, across) * Math.max(0, down);
}

/**
 * @param {Box} box
 * @param {Box[]} others
 */
export const isClear = (box, others) => others.every((other) => !overlap(box, other));

/**
 * @param {Box} box
 * @param {Box[]} others
 */
export const covered = (box, others) => others.reduce((sum, other) => sum + overlap(box, other), 0);

/**
 * The first that costs nothing, or else the cheapest. There must be at least one.
 * @template T
 * @param {T[]} choices
 * @param {(choice: T) => number} costOf
 */
export function cheapest(choices, costOf) {
  let [best, least] = [choices[0], Infinity];
  for (const choice of choices) {
    const cost = costOf(choice);
    if (cost === 0) return choice;
    if (cost < least) [best, least] = [choice, cost];
  }
  return best;
}
