// What walls are made of. Each covers more than the wall, and is cut to its outline.

import { polygon } from "../../dom.js";
import { blended } from "../light.js";
import { clamp, jitter, noise, range, shifted } from "../maths.js";
import { box, each } from "../paths.js";

/** @import { Spot, Paper } from "../paper.js" */

const SHADES = 8;

/**
 * Broken rock, which is lighter toward the edge.
 * @param {Paper} paper
 * @param {string} dark
 * @param {string} light
 * @param {Spot[]} [cells]
 */
export function facets(paper, dark, light, cells = paper.grid(56, 85)) {
  const shades = Array.from({ length: SHADES }, () => "");
  let cracks = "";
  for (const { x, y, column, row, chance } of cells) {
    /**
     * @param {number} right
     * @param {number} up
     */
    const corner = (right, up) => ({
      x: x + (right + jitter(column + right, row + up, 1) * 0.42) * 56,
      y: y + 40 - (up + jitter(column + right, row + up, 2) * 0.42) * 85,
    });
    const nearness = clamp(1 - Math.abs(paper.faceAt(y) - x) / 450, 0, 1);
    const [a, b, c, d] = [corner(0, 1), corner(1, 1), corner(1, 0), corner(0, 0)];
    const halves =
      chance(3) < 0.5 ? [polygon([a, b, c]), polygon([a, c, d])] : [polygon([b, c, d]), polygon([a, b, d])];
    halves.forEach((half, side) => {
      // Neighbours in a column share part of their shade, which reads as ribs and gullies.
      const shade = chance(4 + side) * 0.3 + noise(column, row >> 2, 5) * 0.22 + nearness * 0.47;
      shades[Math.floor(shade * SHADES)] += half;
    });
    if (chance(6) < 0.05) cracks += polygon([a, shifted(d, 3, 0), corner(0, -1), shifted(d, -2, 0)]);
  }
  return [
    shades.map((d, shade) => paper.fill(blended(dark, light, shade / SHADES), d)),
    paper.fill("#000000", cracks, 0.3),
  ];
}

/**
 * Courses of blocks, tiles or cobbles. Whatever is behind them shows as mortar.
 * @param {Paper} paper
 * @param {string[]} colours
 * @param {number} width
 * @param {number} height
 * @param {Spot[]} [cells]
 */
export function masonry(paper, colours, width, height, cells = paper.grid(width, height)) {
  /** @param {Spot} cell */
  const block = ({ x, y, row }) => box(x + (row % 2 ? width / 2 : 0) + 1, y - height + 1, width - 2, height - 2);
  return colours.map((colour, shade) =>
    paper.fill(
      colour,
      each(
        cells.filter((cell) => Math.floor(cell.chance(1) * colours.length) === shade),
        block,
      ),
    ),
  );
}

/**
 * Shade down the far side and light down the near one, which make a wall look round.
 * @param {Paper} paper
 */
export const roundness = (paper) => [
  [0.08, 0.2, 0.36].map((share) => paper.fill("#140f24", paper.band(-0.1, share), 0.15)),
  paper.fill("#fff3d6", paper.band(0.66, 0.92), 0.12),
];

/**
 * Layers of soil, from side to side.
 * @param {Paper} paper
 * @param {string[]} colours
 */
export function strata(paper, colours) {
  const columns = range(paper.area.left / 90 - 1, paper.area.right / 90 + 1);
  return paper
    .levels(75)
    .reverse()
    .map(({ y, row, chance }) => {
      const line = columns.map((i) => ({ x: i * 90, y: y - 40 + jitter(i, row) * 12 + Math.sin(i * 0.6 + row) * 14 }));
      const below = [line[line.length - 1], line[0]].map(({ x }) => ({ x, y: y + 70 }));
      return paper.fill(colours[(row + Math.floor(chance(1) * 2)) % colours.length], polygon([...line, ...below]));
    });
}
