// Helpers for lists, among them what `at(-1)` and `findLast` do, for the browsers that lack those.

/**
 * Of a list that is never empty.
 * @template T
 * @param {T[]} items
 */
export const last = (items) => items[items.length - 1];

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => boolean} isWanted
 */
export const findLast = (items, isWanted) => items.filter(isWanted).pop();

/**
 * Whether two pieces of plain data are equal.
 * @template T
 * @param {T} a
 * @param {T} b
 */
export const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);
