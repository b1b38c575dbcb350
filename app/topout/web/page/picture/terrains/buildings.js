// A tower, a castle wall and a town house.

import { svg } from "../../dom.js";
import { hills, town } from "../horizons.js";
import { range } from "../maths.js";
import { arch, battlements, box, each, oval, placed, spike } from "../paths.js";
import { SNOW, ground, lantern, meadow, slab } from "./floors.js";
import { masonry, roundness } from "./materials.js";

/** @import { Point } from "../maths.js" */
/** @import { Paper } from "../paper.js" */
/** @import { Terrain } from "./index.js" */

const TIMBER = "#54392a";
const STOREY = 160;

/**
 * Whether there is wall all round a window whose sill is here.
 * @param {Paper} paper
 * @param {Point} sill
 */
const hasRoom = (paper, { x, y }) =>
  y - 95 > paper.summit.y &&
  [y, y - 80].every((level) => x + 45 < paper.reachAt(level) && x - 45 > paper.backAt(level)) &&
  !paper.sections.some(({ to, shelf }) => shelf && to.y < y + 10 && to.y > y - 100 && x + 45 > to.x - shelf);

/**
 * @param {Paper} paper
 * @param {Point[]} sills
 * @param {string} frame
 */
const archedWindows = (paper, sills, frame) => [
  paper.fill(
    frame,
    each(sills, ({ x, y }) => arch(x, y, 52, 78) + box(x - 31, y, 62, 8)),
  ),
  paper.panes(each(sills, ({ x, y }) => arch(x, y, 36, 70))),
  paper.line(
    "#2a2530",
    2.5,
    each(sills, ({ x, y }) => `M${x} ${y}v-69m-17 26h34m-34 22h34`),
  ),
  paper.light.lampsAreLit &&
    paper.glow(
      "#ffc860",
      sills.map(({ x, y }) => ({ x, y: y - 35 })),
      170,
    ),
];

/** @param {Paper} paper */
const door = (paper) =>
  placed(
    paper.axis,
    0,
    paper.fill("#d9ccb2", arch(0, 0, 84, 122)),
    paper.fill("#6b4428", arch(0, 0, 66, 113)),
    paper.line("#35231a", 3, "M0 0v-112M-32-28h64M-32-74h64"),
  );

/** @param {Paper} paper */
function street(paper) {
  const isWhite = paper.light.weather === "frost";
  const cobbles = range(0, 3).flatMap((row) => paper.along(16 + row * 17, 38 + row * 5));
  return [
    ground(paper, [isWhite ? SNOW : "#56525a"]),
    paper.fill(
      isWhite ? "#d5e1f0" : "#7b757b",
      each(cobbles, ({ x, y }) => oval(x, y, 26 + y / 6, 11)),
    ),
    paper.fill(isWhite ? SNOW : "#9a9390", box(paper.area.left, 0, paper.area.right - paper.area.left, 7)),
    paper.line("#26222a", 6, "M290 0v-135m-9 135h18"),
    lantern(paper, 290, -146),
  ];
}

/** @type {Terrain} */
export const tower = {
  colour: "#7d7168",
  trim: "#ddd0b8",
  roughness: 0,
  halfWidth: 1.3,
  horizon: town,
  floor: slab("#d3c6ae"),
  behind(paper) {
    const { summit, topLeft } = paper;
    const turret = [
      paper.fill("#9c8f80", box(-52, -92, 104, 92)),
      paper.fill("#140f24", box(-52, -92, 30, 92), 0.25),
      paper.panes(arch(6, -40, 20, 36)),
      paper.fill("#4f66a3", spike(0, -88, 150, 112)),
      paper.fill("#140f24", "M-75-88q52-34 75-112l-18 112z", 0.25),
      paper.line("#e9c25a", 3, "M0-196v-20m-8 8h16"),
    ];
    const width = summit.x - topLeft + 16;
    return [
      placed(topLeft + 78, summit.y, turret),
      paper.fill(
        "#b3a692",
        box(topLeft - 8, summit.y - 16, width, 16) + battlements(topLeft - 8, summit.y - 15, width, 22),
      ),
    ];
  },
  surface(paper) {
    const sills = paper
      .levels(215)
      .filter(({ row }) => row)
      .map(({ x, y, row }) => ({ x: x + (row % 2 ? 25 : -35), y }));
    return [
      masonry(paper, ["#b5a792", "#a99b88", "#c0b29b", "#9f9283"], 46, 26),
      door(paper),
      roundness(paper),
      archedWindows(
        paper,
        sills.filter((sill) => hasRoom(paper, sill)),
        "#ddd0b8",
      ),
    ];
  },
  inFront: street,
};

/** @type {Terrain} */
export const castle = {
  colour: "#55585e",
  trim: "#c3c5c2",
  roughness: 1,
  horizon: hills,
  floor: slab("#b4b6b2"),
  behind(paper) {
    const { summit } = paper;
    const keep = [
      paper.fill("#7f858f", box(-90, -125, 180, 125) + box(-100, -140, 200, 20) + battlements(-100, -139, 200, 20)),
      paper.panes(arch(-40, -70, 12, 34) + arch(40, -70, 12, 34)),
    ];
    const merlons = range(0, (summit.x - paper.area.left) / 76).map((i) => summit.x - 40 - i * 76);
    return [
      placed(summit.x - 370, summit.y, keep),
      paper.fill(
        "#9b9d9d",
        each(merlons, (x) => box(x, summit.y - 50, 46, 50) + box(x - 31, summit.y - 18, 32, 18)),
      ),
      paper.fill(
        "#c3c5c2",
        each(merlons, (x) => box(x - 3, summit.y - 54, 52, 7)),
      ),
    ];
  },
  surface(paper) {
    const slits = paper.grid(230, 240).filter((sill) => sill.row && hasRoom(paper, sill));
    const banners = [0, 1].map((i) =>
      placed(
        paper.summit.x - 130 - i * 460,
        paper.summit.y + 22,
        paper.fill("#2f4f9e", "M-32 0h64v150l-32-26-32 26z"),
        paper.fill("#e9c25a", "M-32 8h64v6h-64zM-18 44h36v24q0 20-18 28q-18-8-18-28z"),
      ),
    );
    return [
      masonry(paper, ["#8f9293", "#85888c", "#9b9d9b", "#7b7f84", "#8a9083"], 72, 38),
      paper.fill(
        "#b4b6b2",
        each(slits, ({ x, y }) => arch(x, y + 6, 30, 80)),
      ),
      paper.panes(each(slits, ({ x, y }) => box(x - 3, y - 66, 6, 66) + box(x - 11, y - 44, 22, 6))),
      banners,
    ];
  },
  inFront: (paper) => [
    meadow(paper),
    paper.fill("#4f8aa8", `M170 8H${Math.max(170, paper.area.right)}v46H240q-60-10-70-46z`),
    paper.line(
      "#bfe0ee",
      2.5,
      each(paper.along(24, 80, 240), ({ x, chance }) => `M${x} ${18 + chance(1) * 26}h30`),
      0.7,
    ),
  ],
};

/** @type {Terrain} */
export const house = {
  colour: "#ecdcb9",
  trim: "#8a6242",
  roughness: 0,
  halfWidth: 1.9,
  horizon: town,
  floor: slab("#7a5538"),
  behind(paper) {
    const { summit, topLeft } = paper;
    const width = summit.x - topLeft;
    const courses = each(range(1, 5), (i) => `M${i * 14 - 12} ${-i * 18}H${width + 12 - i * 14}`);
    return placed(
      topLeft,
      summit.y,
      paper.fill("#96523f", box(90, -150, 40, 70)),
      paper.fill("#6e3a2e", box(85, -156, 50, 10)),
      paper.fill("#ffffff", oval(118, -172, 26, 18) + oval(142, -190, 40, 24), 0.35),
      paper.fill(paper.light.weather === "frost" ? SNOW : "#b5563c", `M-16 0l82-105H${width - 66}l82 105z`),
      paper.line("#5a2a20", 2.5, courses, 0.4),
    );
  },
  surface(paper) {
    const bays = paper.grid(116, STOREY).filter(({ row }) => row);
    const sills = paper
      .grid(116, STOREY)
      .filter(({ row, column }) => row || column)
      .map(({ x, y }) => ({ x, y: y - 48 }))
      .filter((sill) => hasRoom(paper, sill));
    const bricks = paper.grid(32, 16).filter(({ y }) => y > -STOREY);
    // Whatever slopes gently is a roof.
    const roofs = paper.sections
      .filter(({ angle }) => angle <= 60)
      .map(({ from, to }) => {
        const tiles = paper.grid(26, 18).filter(({ y }) => y < from.y + 9 && y > to.y + 9);
        const under = box(paper.area.left, to.y, paper.area.right - paper.area.left, from.y - to.y);
        return svg(
          "g",
          {},
          paper.fill("#3b4254", under),
          masonry(paper, ["#66718a", "#5a657d", "#727d95"], 26, 18, tiles),
        );
      });
    return [
      masonry(paper, ["#a85c44", "#b5684c", "#99523f"], 32, 16, bricks),
      paper.line(
        TIMBER,
        9,
        each(bays, ({ x, y }) => `M${x - 58} ${y - STOREY}V${y}h116M${x - 58} ${y}l32-36h52l32 36`),
      ),
      paper.fill(
        "#3f7668",
        each(sills, ({ x, y }) => box(x - 42, y - 66, 84, 66)),
      ),
      paper.panes(each(sills, ({ x, y }) => box(x - 22, y - 66, 44, 66))),
      paper.line(
        TIMBER,
        4,
        each(sills, ({ x, y }) => `${box(x - 22, y - 66, 44, 66)}M${x} ${y}v-66m-22 28h44`),
      ),
      paper.fill(
        "#d9546a",
        each(sills, ({ x, y }) => oval(x - 14, y, 15, 13) + oval(x, y - 2, 15, 13) + oval(x + 14, y, 15, 13)),
      ),
      paper.fill(
        TIMBER,
        each(sills, ({ x, y }) => box(x - 26, y + 2, 52, 10)),
      ),
      roofs,
      door(paper),
      paper.line(TIMBER, 18, paper.band(0, 1)),
    ];
  },
  inFront: street,
};
