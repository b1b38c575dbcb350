/** @typedef {{ x: number, y: number }} Point */
/** @typedef {{ width: number, height: number }} Size */

/**
 * @param {number} value
 * @param {number} low
 * @param {number} high
 */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * @param {number} from
 * @param {number} to
 * @param {number} share
 */
export const mix = (from, to, share) => from + (to - from) * share;

/** @param {number} share */
export const ease = (share) => share * share * (3 - 2 * share);

/**
 * @param {Point} from
 * @param {Point} to
 * @param {number} share
 */
export const between = (from, to, share) => ({ x: mix(from.x, to.x, share), y: mix(from.y, to.y, share) });

/**
 * @template {Point} T
 * @param {T} point
 * @param {number} x
 * @param {number} y
 * @returns {T}
 */
export const shifted = (point, x, y) => ({ ...point, x: point.x + x, y: point.y + y });

/**
 * The whole numbers that cover `from` to `to`.
 * @param {number} from
 * @param {number} to
 */
export function range(from, to) {
  const first = Math.floor(from);
  return Array.from({ length: Math.max(0, Math.ceil(to) - first + 1) }, (_, i) => first + i);
}

/**
 * From 0 to 1, and always the same for the same whole numbers, so that every screen draws the same rock.
 * @param {number[]} numbers
 */
export function noise(...numbers) {
  let hash = 0x9e3779b9;
  for (const number of numbers) {
    hash = Math.imul(hash ^ number, 0x85ebca6b);
    hash = Math.imul(hash ^ (hash >>> 15), 0xc2b2ae35);
    hash ^= hash >>> 13;
  }
  return (hash >>> 0) / 2 ** 32;
}

/**
 * Like `noise`, from -1 to 1.
 * @param {number[]} numbers
 */
export const jitter = (...numbers) => noise(...numbers) * 2 - 1;
