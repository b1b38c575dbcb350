// A ship's mast. The wall is the net of its shrouds, and the ground is the deck.

import { through } from "../../dom.js";
import { sea } from "../horizons.js";
import { range } from "../maths.js";
import { box, each, oval, placed } from "../paths.js";
import { lantern, slab } from "./floors.js";

/** @import { Paper } from "../paper.js" */
/** @import { Terrain } from "./index.js" */

const SPAR = "#7a5230";
const TARRED = "#3a2a1f";
const BETWEEN_YARDS = 330;

/**
 * @param {Paper} paper
 * @param {number} y
 */
function sail(paper, y) {
  const half = 210 + Math.min(130, (y - paper.summit.y) * 0.16);
  const drop = Math.min(BETWEEN_YARDS - 70, -y - 110);
  const cloth = `M${-half} 0H${half}q44 ${drop / 2} 22 ${drop}q${-half - 22} -70 ${-2 * half - 44} 0q22 ${-drop / 2} 22 ${-drop}z`;
  const seams = each(range(-3, 3), (i) => `M${(i * half) / 4} 4q24 ${drop / 2} ${i * 5} ${drop - 42 + i * i * 2}`);
  return placed(
    paper.axis,
    y,
    paper.fill("#f4ead2", cloth),
    paper.fill("#6b5a48", box(-half, 0, half * 2, 22), 0.16),
    paper.line("#cbbb9b", 2.5, seams),
    paper.line(TARRED, 2, `M${-half - 20} 0L0-70L${half + 20} 0`),
    paper.line(SPAR, 12, `M${-half - 26} 0H${half + 26}`),
  );
}

/** @type {Terrain} */
export const rigging = {
  colour: SPAR,
  isNet: true,
  trim: "#a97c4c",
  roughness: 0,
  halfWidth: 0.9,
  horizon: sea,
  floor: slab("#96693d"),
  behind(paper) {
    const { axis, summit, topLeft, area } = paper;
    const yards = range(0, -summit.y / BETWEEN_YARDS)
      .map((i) => summit.y + 60 + i * BETWEEN_YARDS)
      .filter((y) => y < -200 && y > area.top - BETWEEN_YARDS && y < area.bottom + 100);
    const width = summit.x - topLeft;
    const rail =
      `M${topLeft} ${summit.y - 40}h${width}` +
      each(range(0, 8), (i) => `M${topLeft + (width * i) / 8} ${summit.y}v-40`);
    return [
      paper.line(TARRED, 2.5, `M${axis - 900} 0L${axis} ${summit.y - 110}L620 -50`, 0.7),
      yards.map((y) => sail(paper, y)),
      paper.fill(SPAR, `M${axis - 20} 0l11 ${summit.y - 170}h18L${axis + 20} 0z`),
      paper.line(
        TARRED,
        5,
        each(paper.levels(110), ({ y }) => `M${axis - 14} ${y}h28`),
      ),
      placed(axis - 9, summit.y - 168, paper.fill("#b8322f", "M0 0q-40-12-70 4t-70 6q36 22 72 12t68 12z")),
      paper.line(SPAR, 6, rail),
    ];
  },
  surface: (paper) => [
    paper.line(
      TARRED,
      2.5,
      each(paper.levels(26), ({ y }) => `M${paper.backAt(y)} ${y}H${paper.reachAt(y)}`),
      0.8,
    ),
    paper.line(
      TARRED,
      4.5,
      each(range(0, 7), (i) => through(paper.upright(i / 7))),
    ),
  ],
  inFront(paper) {
    const { left, right, bottom } = paper.area;
    const bow = Math.max(400, paper.reachAt(0) + 200);
    const stern = Math.min(left, bow) - 100;
    const keel = Math.max(bottom, 300);
    const waves = each(paper.along(58, 60), ({ x }) => oval(x, 66, 110, 24));
    return [
      paper.fill("#2b6a94", box(left, 40, right - left, keel)),
      paper.line(SPAR, 11, `M${bow - 40} 0l270-60`),
      paper.line(SPAR, 5, `M${stern} -30H${bow}` + each(range(stern / 36, bow / 36 - 1), (i) => `M${i * 36} 0v-30`)),
      paper.fill("#5a3820", `M${stern} 0H${bow + 30}q-30 90-130 170H${stern}z`),
      paper.line("#d9a441", 7, `M${stern} 4H${bow + 24}`),
      paper.fill(
        "#20150e",
        each(range(stern / 130, bow / 130 - 2), (i) => box(i * 130, 20, 28, 24)),
      ),
      lantern(paper, bow - 90, -46),
      paper.fill("#d8eef5", waves),
      placed(8, 6, paper.fill("#2b6a94", waves + box(left - 10, 64, right - left, keel))),
    ];
  },
};
