// A tower, a castle wall and a town house.

import { svg } from "../../dom.js";
import { hills, town } from "../horizons.js";
import { range } from "../maths.js";
import { arch, battlements, box, each, oval, placed, spike } from "../paths.js";
import { SNOW, ground, lantern, meadow, slab } from "./floors.js";
import { masonry, roundness } from "./materials.js";

/** @import { Point } from "../maths.js" */
/** @import { Stage } from "../stage.js" */
/** @import { Terrain } from "./index.js" */

const TIMBER = "#54392a";
const STOREY = 160;

/**
 * Whether there is wall all round a window whose sill is here.
 * @param {Stage} stage
 * @param {Point} sill
 */
const hasRoom = (stage, { x, y }) =>
  y - 95 > stage.summit.y &&
  [y, y - 80].every((level) => x + 45 < stage.reachAt(level) && x - 45 > stage.backAt(level)) &&
  !stage.sections.some(({ to, shelf }) => shelf && to.y < y + 10 && to.y > y - 100 && x + 45 > to.x - shelf);

/**
 * @param {Stage} stage
 * @param {Point[]} sills
 * @param {string} frame
 */
const archedWindows = (stage, sills, frame) => [
  stage.fill(
    frame,
    each(sills, ({ x, y }) => arch(x, y, 52, 78) + box(x - 31, y, 62, 8)),
  ),
  stage.panes(each(sills, ({ x, y }) => arch(x, y, 36, 70))),
  stage.line(
    "#2a2530",
    2.5,
    each(sills, ({ x, y }) => `M${x} ${y}v-69m-17 26h34m-34 22h34`),
  ),
  stage.light.lampsAreLit &&
    stage.glow(
      "#ffc860",
      sills.map(({ x, y }) => ({ x, y: y - 35 })),
      170,
    ),
];

/** @param {Stage} stage */
const door = (stage) =>
  placed(
    stage.axis,
    0,
    stage.fill("#d9ccb2", arch(0, 0, 84, 122)),
    stage.fill("#6b4428", arch(0, 0, 66, 113)),
    stage.line("#35231a", 3, "M0 0v-112M-32-28h64M-32-74h64"),
  );

/** @param {Stage} stage */
function street(stage) {
  const isWhite = stage.light.weather === "frost";
  const cobbles = range(0, 3).flatMap((row) => stage.along(16 + row * 17, 38 + row * 5));
  return [
    ground(stage, [isWhite ? SNOW : "#56525a"]),
    stage.fill(
      isWhite ? "#d5e1f0" : "#7b757b",
      each(cobbles, ({ x, y }) => oval(x, y, 26 + y / 6, 11)),
    ),
    stage.fill(isWhite ? SNOW : "#9a9390", box(stage.area.left, 0, stage.area.right - stage.area.left, 7)),
    stage.line("#26222a", 6, "M290 0v-135m-9 135h18"),
    lantern(stage, 290, -146),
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
  behind(stage) {
    const { summit, topLeft } = stage;
    const turret = [
      stage.fill("#9c8f80", box(-52, -92, 104, 92)),
      stage.fill("#140f24", box(-52, -92, 30, 92), 0.25),
      stage.panes(arch(6, -40, 20, 36)),
      stage.fill("#4f66a3", spike(0, -88, 150, 112)),
      stage.fill("#140f24", "M-75-88q52-34 75-112l-18 112z", 0.25),
      stage.line("#e9c25a", 3, "M0-196v-20m-8 8h16"),
    ];
    const width = summit.x - topLeft + 16;
    return [
      placed(topLeft + 78, summit.y, turret),
      stage.fill(
        "#b3a692",
        box(topLeft - 8, summit.y - 16, width, 16) + battlements(topLeft - 8, summit.y - 15, width, 22),
      ),
    ];
  },
  surface(stage) {
    const sills = stage
      .levels(215)
      .filter(({ row }) => row)
      .map(({ x, y, row }) => ({ x: x + (row % 2 ? 25 : -35), y }));
    return [
      masonry(stage, ["#b5a792", "#a99b88", "#c0b29b", "#9f9283"], 46, 26),
      door(stage),
      roundness(stage),
      archedWindows(
        stage,
        sills.filter((sill) => hasRoom(stage, sill)),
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
  behind(stage) {
    const { summit } = stage;
    const keep = [
      stage.fill("#7f858f", box(-90, -125, 180, 125) + box(-100, -140, 200, 20) + battlements(-100, -139, 200, 20)),
      stage.panes(arch(-40, -70, 12, 34) + arch(40, -70, 12, 34)),
    ];
    const merlons = range(0, (summit.x - stage.area.left) / 76).map((i) => summit.x - 40 - i * 76);
    return [
      placed(summit.x - 370, summit.y, keep),
      stage.fill(
        "#9b9d9d",
        each(merlons, (x) => box(x, summit.y - 50, 46, 50) + box(x - 31, summit.y - 18, 32, 18)),
      ),
      stage.fill(
        "#c3c5c2",
        each(merlons, (x) => box(x - 3, summit.y - 54, 52, 7)),
      ),
    ];
  },
  surface(stage) {
    const slits = stage.grid(230, 240).filter((sill) => sill.row && hasRoom(stage, sill));
    const banners = [0, 1].map((i) =>
      placed(
        stage.summit.x - 130 - i * 460,
        stage.summit.y + 22,
        stage.fill("#2f4f9e", "M-32 0h64v150l-32-26-32 26z"),
        stage.fill("#e9c25a", "M-32 8h64v6h-64zM-18 44h36v24q0 20-18 28q-18-8-18-28z"),
      ),
    );
    return [
      masonry(stage, ["#8f9293", "#85888c", "#9b9d9b", "#7b7f84", "#8a9083"], 72, 38),
      stage.fill(
        "#b4b6b2",
        each(slits, ({ x, y }) => arch(x, y + 6, 30, 80)),
      ),
      stage.panes(each(slits, ({ x, y }) => box(x - 3, y - 66, 6, 66) + box(x - 11, y - 44, 22, 6))),
      banners,
    ];
  },
  inFront: (stage) => [
    meadow(stage),
    stage.fill("#4f8aa8", `M170 8H${Math.max(170, stage.area.right)}v46H240q-60-10-70-46z`),
    stage.line(
      "#bfe0ee",
      2.5,
      each(stage.along(24, 80, 240), ({ x, chance }) => `M${x} ${18 + chance(1) * 26}h30`),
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
  behind(stage) {
    const { summit, topLeft } = stage;
    const width = summit.x - topLeft;
    const courses = each(range(1, 5), (i) => `M${i * 14 - 12} ${-i * 18}H${width + 12 - i * 14}`);
    return placed(
      topLeft,
      summit.y,
      stage.fill("#96523f", box(90, -150, 40, 70)),
      stage.fill("#6e3a2e", box(85, -156, 50, 10)),
      stage.fill("#ffffff", oval(118, -172, 26, 18) + oval(142, -190, 40, 24), 0.35),
      stage.fill(stage.light.weather === "frost" ? SNOW : "#b5563c", `M-16 0l82-105H${width - 66}l82 105z`),
      stage.line("#5a2a20", 2.5, courses, 0.4),
    );
  },
  surface(stage) {
    const bays = stage.grid(116, STOREY).filter(({ row }) => row);
    const sills = stage
      .grid(116, STOREY)
      .filter(({ row, column }) => row || column)
      .map(({ x, y }) => ({ x, y: y - 48 }))
      .filter((sill) => hasRoom(stage, sill));
    const bricks = stage.grid(32, 16).filter(({ y }) => y > -STOREY);
    // Whatever slopes gently is a roof.
    const roofs = stage.sections
      .filter(({ angle }) => angle <= 60)
      .map(({ from, to }) => {
        const tiles = stage.grid(26, 18).filter(({ y }) => y < from.y + 9 && y > to.y + 9);
        const under = box(stage.area.left, to.y, stage.area.right - stage.area.left, from.y - to.y);
        return svg(
          "g",
          {},
          stage.fill("#3b4254", under),
          masonry(stage, ["#66718a", "#5a657d", "#727d95"], 26, 18, tiles),
        );
      });
    return [
      masonry(stage, ["#a85c44", "#b5684c", "#99523f"], 32, 16, bricks),
      stage.line(
        TIMBER,
        9,
        each(bays, ({ x, y }) => `M${x - 58} ${y - STOREY}V${y}h116M${x - 58} ${y}l32-36h52l32 36`),
      ),
      stage.fill(
        "#3f7668",
        each(sills, ({ x, y }) => box(x - 42, y - 66, 84, 66)),
      ),
      stage.panes(each(sills, ({ x, y }) => box(x - 22, y - 66, 44, 66))),
      stage.line(
        TIMBER,
        4,
        each(sills, ({ x, y }) => `${box(x - 22, y - 66, 44, 66)}M${x} ${y}v-66m-22 28h44`),
      ),
      stage.fill(
        "#d9546a",
        each(sills, ({ x, y }) => oval(x - 14, y, 15, 13) + oval(x, y - 2, 15, 13) + oval(x + 14, y, 15, 13)),
      ),
      stage.fill(
        TIMBER,
        each(sills, ({ x, y }) => box(x - 26, y + 2, 52, 10)),
      ),
      roofs,
      door(stage),
      stage.line(TIMBER, 18, stage.band(0, 1)),
    ];
  },
  inFront: street,
};
