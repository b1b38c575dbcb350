// What people stand on, and what lies about there.

import { polygon } from "../../dom.js";
import { jitter, range } from "../maths.js";
import { box, each, oval, pine, spike } from "../paths.js";

/** @import { Child } from "../../dom.js" */
/** @import { Stage } from "../stage.js" */

/** @typedef {(stage: Stage, left: number, right: number, y: number) => Child} Floor */

export const SNOW = "#f4f9ff";

/** @type {Floor} */
export function turf(stage, left, right, y) {
  const fringe = each(stage.along(y, 22, left + 10, right - 8), ({ x, chance }) =>
    oval(x, y + 6, 26, 8 + chance(1) * 12),
  );
  const tufts = each(stage.along(y, 70, left, right), ({ x }) => `M${x} ${y}l-3-10 7 7 2-12 3 12 6-6-3 9z`);
  return stage.fill("#6d9a4b", box(left, y - 2, right - left + 6, 9) + fringe + tufts);
}

/** @type {Floor} */
export function snow(stage, left, right, y) {
  const drifts = each(stage.along(y, 34, left + 18, right - 14), ({ x, chance }) =>
    oval(x, y + 4, 44, 14 + chance(1) * 10),
  );
  const icicles = each(stage.along(y, 15, left + 4, right + 4), ({ x, chance }) =>
    spike(x, y + 6, 9, -8 - chance(1) ** 2 * 30),
  );
  return [y < 0 && stage.fill("#cfeaff", icicles), stage.fill(SNOW, box(left, y - 3, right - left + 8, 11) + drifts)];
}

/**
 * @param {string} colour
 * @returns {Floor} A slab or a plank, on brackets.
 */
export const slab = (colour) => (stage, left, right, y) => {
  const brackets = range(left / 40, right / 40).filter((i) => i * 40 > left && i * 40 < right - 8);
  return [
    stage.fill("#000000", box(left, y + 10, right - left, 6), 0.22),
    stage.fill(
      colour,
      box(left - 8, y - 1, right - left + 16, 11) + each(brackets, (i) => `M${i * 40} ${y + 10}h12v8l-6 6-6-6z`),
    ),
  ];
};

/**
 * @param {string} colour
 * @returns {Floor}
 */
export const rockShelf = (colour) => (stage, left, right, y) =>
  stage.fill(
    colour,
    `M${left} ${y - 1}H${right + 8}l-8 10H${left}z` +
      each(stage.along(y, 36, left + 8, right - 8), ({ x, chance }) => spike(x, y + 8, 16, -6 - chance(1) * 18)),
  );

/**
 * The ground from side to side, in layers from the top down.
 * @param {Stage} stage
 * @param {string[]} colours
 */
export function ground(stage, colours) {
  const { left, right, bottom } = stage.area;
  const columns = range(left / 100 - 1, right / 100 + 1);
  const corners = [right + 200, left - 200].map((x) => ({ x, y: Math.max(bottom, 0) + 100 }));
  return colours.map((colour, layer) => {
    const line = columns.map((i) => ({ x: i * 100, y: layer * (26 + jitter(i, layer) * 6) }));
    return stage.fill(colour, polygon([...line, ...corners]));
  });
}

/**
 * @param {Stage} stage
 * @param {string} colour
 */
export const boulders = (stage, colour) =>
  stage.fill(
    colour,
    each(stage.along(0, 260), ({ x, chance }) => `M${x} 1l8-16 ${10 + chance(1) * 14}-9 16 9 7 16z`),
  );

/** @param {Stage} stage */
export function meadow(stage) {
  const isWhite = stage.light.weather === "frost";
  return [
    boulders(stage, "#b3a48e"),
    ground(stage, isWhite ? [SNOW, "#dbe7f5", "#c6d7ec"] : ["#5f8c43", "#4f7a3b", "#426a35"]),
    !isWhite && turf(stage, stage.area.left, stage.area.right, 0),
  ];
}

/**
 * A wood along a level.
 * @param {Stage} stage
 * @param {number} y
 * @param {number} left
 * @param {number} right
 */
export const pines = (stage, y, left, right, colours = ["#6b9784", "#3f6f52"]) =>
  colours.map((colour, row) =>
    stage.fill(
      colour,
      each(stage.along(y, 95 + row * 40, left, right), ({ x, chance }) => pine(x, y, 70, 85 + chance(1) * 60)),
    ),
  );

/**
 * @param {Stage} stage
 * @param {number} x
 * @param {number} y
 */
export const lantern = (stage, x, y) => [
  stage.light.lampsAreLit && stage.glow("#ffc860", [{ x, y }], 190),
  stage.fill("#26222a", `M${x - 11} ${y - 9}l11-10 11 10-3 22h-16z`),
  stage.panes(`M${x - 7} ${y - 7}h14l-2 17h-10z`),
];
