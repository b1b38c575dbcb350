// The evening that the file holds: every scene that the players were shown, wall after wall.

import { byId } from "../dom.js";
import { newsSince } from "../scenes.js";

/** @import { Entry, PlayersScene } from "#view" */

/**
 * @typedef {object} Moment
 * @property {PlayersScene} scene
 * @property {Entry[]} news What has happened since the moment before.
 * @property {boolean} isStart Of a wall.
 * @property {string} fall In words, if somebody has just fallen.
 */

/** @returns {Moment[]} */
export function readEvening() {
  /** @type {unknown} */
  const stored = JSON.parse(byId("evening").textContent ?? "");
  const { parts, walls } = /** @type {{ parts: unknown[], walls: number[][] }} */ (stored);
  const values = unpacked(parts);
  return walls.flatMap((numbers) => {
    const scenes = numbers.map((number) => /** @type {PlayersScene} */ (values[number]));
    return scenes.map((scene, i) => {
      const news = i ? newsSince(scenes[i - 1], scene) : [];
      const fall = news.find(isAFall);
      return { scene, news, isStart: i === 0, fall: fall?.sentence ?? "" };
    });
  });
}

/**
 * Going down and dying are logged with the falls, and the oldest saves have no facts.
 * @param {Entry} entry
 */
const isAFall = ({ kind, facts }) => kind === "fall" && !facts?.some(({ what }) => what === "down" || what === "died");

/**
 * A list or an object names earlier parts by their numbers, as export/as_html.py explains.
 * @param {unknown[]} parts
 */
function unpacked(parts) {
  /** @type {unknown[]} */
  const values = [];
  for (const part of parts) {
    if (!Array.isArray(part)) {
      values.push(part);
      continue;
    }
    const numbers = /** @type {(number | null)[]} */ (part);
    const shape = numbers[0];
    const items = numbers.slice(1).map((number) => values[Number(number)]);
    const keys = shape === null ? null : /** @type {string[]} */ (values[shape]);
    values.push(keys ? Object.fromEntries(keys.map((key, i) => [key, items[i]])) : items);
  }
  return values;
}
