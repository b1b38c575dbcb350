// What is marked on a section: its ways side by side, the line of a traverse, where each of its checks ends,
// and its hard move.

import { svg, through } from "../dom.js";
import { between, jitter, noise, range, shifted } from "./maths.js";
import { each, oval } from "./paths.js";

/** @import { Child } from "../dom.js" */
/** @import { Point } from "./maths.js" */
/** @import { Route } from "./route.js" */
/** @import { Face, Paper } from "./paper.js" */

/** @typedef {(paper: Paper, points: Face["points"]) => Child} Motif The points are 30 apart. */

/**
 * @param {Point[]} points
 * @param {number} x
 */
const alongside = (points, x) => through(points.map((point) => shifted(point, x, 0)));

/** @type {Motif} */
const pipe = (paper, points) => [
  paper.line("#2c343c", 14, through(points)),
  paper.line("#7f909c", 5, alongside(points, 2)),
  paper.line(
    "#2c343c",
    7,
    each(
      points.filter(({ step }) => step % 3 === 1),
      ({ x, y }) => `M${x - 10} ${y}h20`,
    ),
  ),
];

/** @type {Motif} */
const creeper = (paper, points) => [
  paper.line("#4a3a22", 5, through(points.map((point) => shifted(point, jitter(point.step) * 9, 0)))),
  ["#2f6b38", "#4f9444", "#7dbb5a"].map((green, layer) =>
    paper.fill(
      green,
      each(points, ({ x, y, step }) =>
        each(range(0, 2), (i) =>
          oval(x + jitter(step, i, layer) * 26, y - noise(step, i, layer, 1) * 26, 18 - layer * 3, 14 - layer * 2),
        ),
      ),
    ),
  ),
];

/** @type {Motif} */
const ladder = (paper, points) => {
  const d = alongside(points, -15) + alongside(points, 15) + each(points, ({ x, y }) => `M${x - 15} ${y}h30`);
  return [paper.line("#2a1d14", 8, d), paper.line("#c79a5e", 4.5, d)];
};

/** @type {Motif} */
const chain = (paper, points) =>
  paper.line(
    "#30363f",
    4,
    each(points, ({ x, y }) => `${oval(x, y, 12, 20)}M${x} ${y - 7}v-16`),
  );

/** @type {Motif} */
const crack = (paper, points) =>
  paper.line("#18131a", 11, through(points.map((point) => shifted(point, jitter(point.step) * 8, 0))), 0.8);

/** @type {Motif} */
const handholds = (paper, points) => {
  const d = each(points, ({ x, y, step }) => oval(x + (step % 2 ? 9 : -9), y, 15, 9));
  return [paper.line("#18131a", 5, d, 0.5), paper.fill("#f0e2c6", d)];
};

/** @type {[RegExp, Motif][]} */
const MOTIFS = [
  [/pipe|gutter|spout|\b(pole|rod)/i, pipe],
  [/\b(ivy|vine|creeper|moss|root|trellis|weed|liana)/i, creeper],
  [/\b(ladder|rung|stair|step|scaffold|ratline)/i, ladder],
  [/\b(chain|cable)/i, chain],
  [/\b(crack|chimney|fissure|rift|gully|cleft)/i, crack],
];

/**
 * @param {Paper} paper
 * @param {Face} face
 * @param {Route} route
 */
export function drawWays(paper, { section, straight }, route) {
  const scale = 100 / route.figure;
  const { from, to, start, end, traverse } = section;
  const ways = section.ways.map(({ name }, lane) => {
    const { x, y } = route.laneOffset(section, lane);
    const motif = MOTIFS.find(([words]) => words.test(name))?.[1] ?? handholds;
    const points = straight.map((point) => shifted(point, x * scale - 8, y * scale - (traverse ? 45 : 0)));
    if (!traverse) return motif(paper, points);
    // A motif runs up, so along a traverse it is drawn with x and y changed round.
    const turned = points.map((point) => ({ ...point, x: point.y, y: point.x }));
    return svg("g", { transform: "matrix(0 1 1 0 0 0)" }, motif(paper, turned));
  });
  const footholds =
    traverse &&
    range(0, Math.max(0, ways.length - 1)).map((lane) => {
      const line = through(
        [from, to].map((point) => shifted(point, 0, route.laneOffset(section, lane).y * scale + 50)),
      );
      return [paper.line("#18131a", 12, line, 0.45), paper.line(route.terrain.trim, 6, line)];
    });
  const stops = section.stretches.slice(0, -1).map((height) => between(from, to, (height - start) / (end - start)));
  const marks = each(stops, ({ x, y }) =>
    each(range(0, 4), (i) => (traverse ? `M${x} ${y + 40 - i * 22}v-11` : `M${x - i * 24} ${y}h-12`)),
  );
  const middle = between(from, to, 0.5);
  const lanes = section.ways.flatMap(({ hard_move }, lane) => (hard_move ? [route.laneOffset(section, lane)] : []));
  const crosses = each(section.ways.length || !section.hard_move ? lanes : [{ x: 0, y: 0 }], (lane) => {
    const { x, y } = shifted(middle, lane.x * scale - (traverse ? 0 : 26), lane.y * scale - (traverse ? 45 : 0));
    return `M${x - 14} ${y - 14}l28 28m0 -28l-28 28`;
  });
  const hardMoves = crosses && [paper.line("#18131a", 14, crosses, 0.7), paper.line("#ffb43c", 7, crosses)];
  return [footholds, ways, paper.line("#18131a", 8, marks, 0.5), paper.line("#fff3cf", 4, marks), hardMoves];
}
