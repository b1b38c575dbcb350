// A cliff, a frozen waterfall and a tree.

import { polygon, through } from "../../dom.js";
import { mountains, woods } from "../horizons.js";
import { jitter, mix, noise, range, shifted } from "../maths.js";
import { each, oval, spike } from "../paths.js";
import { SNOW, boulders, ground, meadow, pines, snow, turf } from "./floors.js";
import { facets, roundness } from "./materials.js";

/** @import { Point } from "../maths.js" */
/** @import { Paper } from "../paper.js" */
/** @import { Terrain } from "./index.js" */

/** @type {Terrain} */
export const cliff = {
  colour: "#8f735e",
  trim: "#dcbd95",
  roughness: 6,
  horizon: (far, { weather }) => mountains(far, weather === "frost"),
  floor: turf,
  behind: (paper) => pines(paper, paper.summit.y, -Infinity, paper.summit.x - 150),
  surface: (paper) => facets(paper, "#755e50", "#d2b08a"),
  inFront: meadow,
};

/** @type {Terrain} */
export const ice = {
  colour: "#5aa6d2",
  trim: "#effbff",
  roughness: 4,
  horizon: (far) => mountains(far, true),
  floor: snow,
  behind: (paper) => pines(paper, paper.summit.y, -Infinity, paper.summit.x - 150, ["#c4d8e6", "#5f8a8c"]),
  surface(paper) {
    // From the bottom up, so that each tier of icicles hangs over the one below.
    const tiers = paper.levels(130).map(({ y, row }) => {
      const top = y - 170;
      const left = Math.min(paper.faceAt(y), paper.faceAt(top)) - 330 - noise(row) * 90;
      const right = Math.max(paper.reachAt(y), paper.reachAt(top)) + 40;
      return ["#3f8fc4", "#7cc4e8", "#b5e4f7", "#eaf9ff"].map((colour, layer) => {
        const icicles = paper.along(top, 20 + layer * 13, left + layer * 16, right).map(({ x, column }) => {
          const start = Math.round(top + noise(column, row, 1) * 50);
          const length = Math.round((330 - layer * 62) * (0.6 + noise(column, row) * 0.5));
          const half = 26 - layer * 5;
          return `M${x - half} ${start}q${half} ${-half * 2} ${half * 2} 0l${-half} ${length}z`;
        });
        return paper.fill(colour, icicles.join(""), layer ? 0.85 : 1);
      });
    });
    return [facets(paper, "#3d4a61", "#74869f"), tiers];
  },
  inFront(paper) {
    const undercut = paper.faces.filter(({ section }) => section.angle > 90).flatMap((face) => face.points);
    return [
      paper.fill(
        "#cfeeff",
        each(undercut, ({ x, y, step }) => spike(x - 4, y - 6, 16, -25 - noise(step) * 45)),
      ),
      boulders(paper, "#dfecf8"),
      ground(paper, [SNOW, "#dbe9f7", "#c3d8ee"]),
      paper.fill("#8fcbea", oval(230, 34, 380, 34)),
      paper.line("#ffffff", 2, "M120 32l60 6 40-12 70 12M220 26l20 20", 0.8),
    ];
  },
};

/**
 * @param {Paper} paper
 * @param {Point[]} clumps
 * @param {number} size
 */
function foliage(paper, clumps, size) {
  const greens = paper.light.weather === "frost" ? ["#4f7a72", "#9dbfbb", SNOW] : ["#2c6238", "#42853f", "#6fae4e"];
  return greens.map((green, layer) => {
    const [spread, lift] = [size * (1 - layer * 0.22), size * layer * 0.13];
    /** @param {Point} clump */
    const leaves = ({ x, y }) =>
      each(range(0, 8), (i) => {
        const width = spread * (0.45 + noise(x, y, i) * 0.3);
        return oval(
          x + lift / 2 + (i / 4 - 1) * spread * 0.62,
          y - lift + jitter(x, y, i, layer) * spread * 0.2,
          width,
          width * 0.72,
        );
      });
    return paper.fill(green, each(clumps, leaves));
  });
}

/** @type {Terrain} */
export const tree = {
  colour: "#7d5636",
  trim: "#b98c5a",
  roughness: 3,
  halfWidth: 0.9,
  horizon: woods,
  floor: (paper, left, right, y) => [
    paper.fill("#8f6540", `M${left - 4} ${y}H${right}q30-2 52-24q-12 30-52 38T${left - 4} ${y + 36}z`),
    paper.line("#6d9a4b", 6, `M${left} ${y + 1}H${right + 10}`),
  ],
  behind(paper) {
    const boughs = paper
      .levels(190)
      .filter(({ y, row }) => row > 1 && y > paper.summit.y + 120)
      .map(({ y, row, chance }) => {
        const side = row % 2 ? 1 : -1;
        const root = side > 0 ? paper.faceAt(y) : paper.backAt(y);
        return {
          root: { x: root - side * 30, y },
          tip: { x: Math.round(root + side * (210 + chance(1) * 70)), y: y - 95 },
        };
      });
    const middle = { x: Math.round((paper.summit.x + paper.topLeft) / 2), y: Math.round(paper.summit.y) };
    const spread = (paper.summit.x - paper.topLeft) / 2 + 150;
    const crown = [-1, 1, -0.55, 0.55, 0].map((side) =>
      shifted(middle, Math.round(side * spread), Math.abs(side) * 110 - 130),
    );
    const limbs = [
      ...boughs,
      ...crown.map((tip) => ({ root: { x: mix(middle.x, tip.x, 0.15), y: middle.y + 70 }, tip })),
    ];
    /** @param {(typeof limbs)[number]} limb */
    const wood = ({ root, tip }) =>
      `M${root.x} ${root.y - 22}Q${mix(root.x, tip.x, 0.7)} ${root.y - 30} ${tip.x} ${tip.y}Q${mix(root.x, tip.x, 0.85)} ${root.y - 5} ${root.x} ${root.y + 26}z`;
    return [
      foliage(paper, crown, 230),
      paper.fill("#5f4029", each(limbs, wood)),
      foliage(
        paper,
        limbs.map(({ tip }) => tip),
        130,
      ),
    ];
  },
  surface(paper) {
    /** @param {number} first */
    const furrows = (first) =>
      each(range(0, 10), (i) =>
        through(paper.upright(first + i / 11).map((point) => shifted(point, jitter(i, point.y) * 4, 0))),
      );
    const knots = paper.levels(310).map(({ x, y, chance }) => ({ x: x + chance(1) * 80 - 40, y: y - 170 }));
    const bark = paper.line("#4a301d", 4, furrows(0.03), 0.7);
    bark.setAttribute("stroke-dasharray", "130 24 60 18");
    return [
      paper.line("#9a7048", 6, furrows(0.075), 0.5),
      bark,
      paper.line(
        "#4a301d",
        3,
        each(paper.grid(34, 110), ({ x, y, chance }) => `M${x} ${Math.round(y - chance(1) * 60)}q5-30 0-64`),
        0.5,
      ),
      paper.fill(
        "#9a7048",
        each(knots, ({ x, y }) => oval(x, y, 42, 60)),
      ),
      paper.fill(
        "#2d1c11",
        each(knots, ({ x, y }) => oval(x, y + 2, 24, 40)),
      ),
      roundness(paper),
    ];
  },
  inFront(paper) {
    const left = paper.backAt(0);
    const roots = polygon([
      { x: left - 70, y: 2 },
      { x: left - 15, y: -18 },
      { x: paper.backAt(-70) + 3, y: -70 },
      { x: left + 30, y: 2 },
    ]);
    const toadstools = paper.along(0, 230);
    return [
      paper.fill("#563b28", roots),
      paper.fill("#7d5636", `M${paper.faceAt(-60) - 6} -60Q0 -12 60 2H-30z`),
      meadow(paper),
      paper.line(
        "#f3e7cf",
        5,
        each(toadstools, ({ x }) => `M${x} 22v-12`),
      ),
      paper.fill(
        "#d4553a",
        each(toadstools, ({ x }) => `M${x - 11} 12a11 10 0 0 1 22 0z`),
      ),
    ];
  },
};
