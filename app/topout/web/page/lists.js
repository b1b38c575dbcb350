// What `at(-1)` and `findLast` do, for the browsers that lack them.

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
