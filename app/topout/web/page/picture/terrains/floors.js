// What people stand on, and what lies about there.

import { polygon } from "../../dom.js";
import { jitter, range } from "../maths.js";
import { box, each, oval, pine, spike } from "../paths.js";

/** @import { Child } from "../../dom.js" */
/** @import { Paper } from "../paper.js" */

/** @typedef {(paper: Paper, left: number, right: number, y: number) => Child} Floor */

export const SNOW = "#f4f9ff";

/** @type {Floor} */
export function turf(paper, left, right, y) {
  const fringe = each(paper.along(y, 22, left + 10, right - 8), ({ x, chance }) =>
    oval(x, y + 6, 26, 8 + chance(1) * 12),
  );
  const tufts = each(paper.along(y, 70, left, right), ({ x }) => `M${x} ${y}l-3-10 7 7 2-12 3 12 6-6-3 9z`);
  return paper.fill("#6d9a4b", box(left, y - 2, right - left + 6, 9) + fringe + tufts);
}

/** @type {Floor} */
export function snow(paper, left, right, y) {
  const drifts = each(paper.along(y, 34, left + 18, right - 14), ({ x, chance }) =>
    oval(x, y + 4, 44, 14 + chance(1) * 10),
  );
  const icicles = each(paper.along(y, 15, left + 4, right + 4), ({ x, chance }) =>
    spike(x, y + 6, 9, -8 - chance(1) ** 2 * 30),
  );
  return [y < 0 && paper.fill("#cfeaff", icicles), paper.fill(SNOW, box(left, y - 3, right - left + 8, 11) + drifts)];
}

/**
 * @param {string} colour
 * @returns {Floor} A slab or a plank, on brackets.
 */
export const slab = (colour) => (paper, left, right, y) => {
  const brackets = range(left / 40, right / 40).filter((i) => i * 40 > left && i * 40 < right - 8);
  return [
    paper.fill("#000000", box(left, y + 10, right - left, 6), 0.22),
    paper.fill(
      colour,
      box(left - 8, y - 1, right - left + 16, 11) + each(brackets, (i) => `M${i * 40} ${y + 10}h12v8l-6 6-6-6z`),
    ),
  ];
};

/**
 * @param {string} colour
 * @returns {Floor}
 */
export const rockShelf = (colour) => (paper, left, right, y) =>
  paper.fill(
    colour,
    `M${left} ${y - 1}H${right + 8}l-8 10H${left}z` +
      each(paper.along(y, 36, left + 8, right - 8), ({ x, chance }) => spike(x, y + 8, 16, -6 - chance(1) * 18)),
  );

/**
 * The ground from side to side, in layers from the top down.
 * @param {Paper} paper
 * @param {string[]} colours
 */
export function ground(paper, colours) {
  const { left, right, bottom } = paper.area;
  const columns = range(left / 100 - 1, right / 100 + 1);
  const corners = [right + 200, left - 200].map((x) => ({ x, y: Math.max(bottom, 0) + 100 }));
  return colours.map((colour, layer) => {
    const line = columns.map((i) => ({ x: i * 100, y: layer * (26 + jitter(i, layer) * 6) }));
    return paper.fill(colour, polygon([...line, ...corners]));
  });
}

/**
 * @param {Paper} paper
 * @param {string} colour
 */
export const boulders = (paper, colour) =>
  paper.fill(
    colour,
    each(paper.along(0, 260), ({ x, chance }) => `M${x} 1l8-16 ${10 + chance(1) * 14}-9 16 9 7 16z`),
  );

/** @param {Paper} paper */
export function meadow(paper) {
  const isWhite = paper.light.weather === "frost";
  return [
    boulders(paper, "#b3a48e"),
    ground(paper, isWhite ? [SNOW, "#dbe7f5", "#c6d7ec"] : ["#5f8c43", "#4f7a3b", "#426a35"]),
    !isWhite && turf(paper, paper.area.left, paper.area.right, 0),
  ];
}

/**
 * A wood along a level.
 * @param {Paper} paper
 * @param {number} y
 * @param {number} left
 * @param {number} right
 */
export const pines = (paper, y, left, right, colours = ["#6b9784", "#3f6f52"]) =>
  colours.map((colour, row) =>
    paper.fill(
      colour,
      each(paper.along(y, 95 + row * 40, left, right), ({ x, chance }) => pine(x, y, 70, 85 + chance(1) * 60)),
    ),
  );

/**
 * @param {Paper} paper
 * @param {number} x
 * @param {number} y
 */
export const lantern = (paper, x, y) => [
  paper.light.lampsAreLit && paper.glow("#ffc860", [{ x, y }], 190),
  paper.fill("#26222a", `M${x - 11} ${y - 9}l11-10 11 10-3 22h-16z`),
  paper.panes(`M${x - 7} ${y - 7}h14l-2 17h-10z`),
];
