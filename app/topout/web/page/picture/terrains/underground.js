// A cave, a shaft and a pit. The last two have a wall opposite, and the open air only above their rim.

import { polygon, svg } from "../../dom.js";
import { cavern, hills, woods } from "../horizons.js";
import { jitter, range } from "../maths.js";
import { box, each, oval, painted, placed, spike } from "../paths.js";
import { boulders, ground, lantern, pines, rockShelf, slab, snow, turf } from "./floors.js";
import { facets, masonry, strata } from "./materials.js";

/** @import { Child } from "../../dom.js" */
/** @import { Paper } from "../paper.js" */
/** @import { Terrain } from "./index.js" */

/** @type {Terrain} */
export const cave = {
  colour: "#463c52",
  trim: "#a797a6",
  roughness: 9,
  roof: ["#0b0a14", "#15182b", "#1d3a47"],
  horizon: cavern,
  floor: rockShelf("#a797a6"),
  behind(paper) {
    const { summit, area } = paper;
    // The area is two pictures high, and the roof is near the top of the picture however low the wall.
    const ceiling = Math.min(summit.y - 165, (area.top - area.bottom) * 0.32);
    const stalactites = each(paper.along(ceiling, 48), ({ x, chance }) =>
      spike(x, ceiling - 2, 64, -25 - chance(1) ** 2 * (x > summit.x + 130 ? 230 : 35)),
    );
    const stalagmites = each(paper.along(0, 85, 130), ({ x, chance }) => spike(x, 2, 66, 30 + chance(1) ** 2 * 170));
    return [
      paper.fill("#3a3247", stalactites + stalagmites),
      area.top < ceiling && paper.fill("#3a3247", box(area.left, area.top, area.right - area.left, ceiling - area.top)),
    ];
  },
  surface(paper) {
    const crystals = paper
      .grid(170, 190)
      .filter((cell) => cell.chance(7) < 0.3)
      .map(({ x, y, chance }) => ({ x: x + chance(8) * 120, y: y - chance(9) * 150 }));
    const drapes = paper.grid(210, 230).filter((cell) => cell.chance(7) < 0.5);
    return [
      facets(paper, "#2f2a3d", "#7d6d80"),
      paper.fill(
        "#a797a6",
        each(drapes, ({ x, y, row }) =>
          each(range(0, 4), (i) => spike(x + i * 17, y - 120 + Math.abs(i - 2) * 3, 22, -62 - jitter(row, i) * 34)),
        ),
        0.3,
      ),
      paper.glow("#5fe6e0", crystals, 130),
      painted(
        "#4cc6cf",
        each(crystals, ({ x, y }) => `M${x} ${y + 12}l-19-14-2-13 12 5zm2 0l9-22 12-6-1 14z`),
      ),
      painted(
        "#a8f5f0",
        each(crystals, ({ x, y }) => `M${x - 3} ${y + 12}l-4-26 7-12 7 12-3 26z`),
      ),
    ];
  },
  inFront(paper) {
    const fungi = paper.along(0, 150);
    return [
      boulders(paper, "#6a5c70"),
      ground(paper, ["#54485e", "#3d3449", "#2c2638"]),
      painted("#2b7f8c", oval(270, 36, 300, 30), 0.8),
      paper.glow("#a6f08a", fungi, 80),
      painted(
        "#b7f29b",
        each(fungi, ({ x }) => `M${x - 9} -8a9 8 0 0 1 18 0h-7v9h-4v-9z`),
      ),
    ];
  },
};

/**
 * The far side of a hole, which is darker the deeper it goes.
 * @param {Paper} paper
 * @param {string} colour
 * @param {Child} texture
 */
function depths(paper, colour, texture) {
  const { area, summit } = paper;
  /** @param {number} top */
  const below = (top) => box(area.left, top, area.right - area.left, Math.max(0, 10 - top));
  return [
    paper.fill(colour, below(summit.y)),
    svg("clipPath", { id: "below-rim" }, painted("", below(summit.y))),
    svg("g", { "clip-path": "url(#below-rim)" }, texture),
    range(1, 9).map((i) => painted("#05040a", below(summit.y * (1 - i / 10)), 0.055)),
  ];
}

/**
 * @param {Paper} paper
 * @param {string} colour
 * @param {number} roughness
 * @param {Child} texture
 */
function oppositeWall(paper, colour, roughness, texture) {
  const { opposite, summit, area } = paper;
  const edge = paper.levels(40).map(({ y, row }) => ({ x: opposite + jitter(row) * roughness, y }));
  const far = Math.max(area.right, opposite) + 100;
  const outline = polygon([
    ...edge,
    { x: opposite, y: summit.y },
    { x: far, y: summit.y },
    { x: far, y: 10 },
    { x: opposite, y: 10 },
  ]);
  return [
    paper.fill(colour, outline),
    svg("clipPath", { id: "opposite-wall" }, painted("", outline)),
    svg("g", { "clip-path": "url(#opposite-wall)" }, texture),
    (paper.light.weather === "frost" ? snow : turf)(paper, opposite - 6, far, summit.y),
  ];
}

/**
 * @param {Paper} paper
 * @param {number} x
 */
const daylight = ({ summit, opposite, light }, x) =>
  [0, 1].map((i) =>
    painted(
      light.sky[1],
      `M${x + 30 + i * 50} ${summit.y}H${opposite - 20 - i * 50}l-40 ${-summit.y * (0.8 - i * 0.3)}H${x - 30 + i * 50}z`,
      0.06,
    ),
  );

const BEAM = "#8a623a";

/** @type {Terrain} */
export const shaft = {
  colour: "#4c4744",
  trim: "#aaa090",
  roughness: 2,
  gap: 2.1,
  horizon: hills,
  floor: slab(BEAM),
  topFloor: turf,
  behind(paper) {
    const { summit, opposite, area } = paper;
    const lining = paper.grid(52, 28, { left: paper.axis - 60, right: opposite });
    const props = paper.levels(250).filter(({ y, row }) => row && y > summit.y + 80);
    const span = opposite - summit.x;
    // The bucket is wound up, or its line would be taken for a rope that could be climbed.
    const drop = -58;
    const windlass = [
      paper.line(BEAM, 11, `M-14 0v-120M${span + 14} 0v-120M-14-72H${span + 40}v22h16`),
      paper.fill("#7a4436", `M-50-112l50-50H${span}l50 50z`),
      paper.line("#d2b98a", 22, `M${span * 0.7 - 16} -72h32`),
      paper.line("#d2b98a", 2.5, `M${span * 0.7} -72V${drop}m-15 16l15-16 15 16`),
      paper.fill(BEAM, `M${span * 0.7 - 17} ${drop + 16}h34l-5 30h-24z`),
    ];
    return [
      depths(paper, "#23222a", masonry(paper, ["#45444d", "#3c3b45", "#4c4a52"], 52, 28, lining)),
      daylight(paper, summit.x),
      paper.line(
        "#54402b",
        14,
        each(props, ({ y }) => `M${paper.faceAt(y) - 20} ${y}H${opposite + 10}m-70 0l70 60`),
      ),
      props.map(({ y }) => [
        paper.glow("#ffc860", [{ x: opposite - 95, y: y + 28 }], 230),
        lantern(paper, opposite - 95, y + 28),
        painted("#ffcf6b", box(opposite - 101, y + 21, 12, 17)),
      ]),
      placed(summit.x, summit.y, windlass),
      oppositeWall(paper, "#4c4744", 2, [
        facets(paper, "#45403f", "#7a6f66", paper.grid(56, 85, { left: opposite, right: area.right })),
        paper.fill(
          "#8d8579",
          each(paper.levels(30), ({ y, row }) => box(opposite - 4, y - 29, row % 2 ? 56 : 36, 27)),
        ),
      ]),
    ];
  },
  surface: (paper) => [
    facets(paper, "#3d3938", "#776c63"),
    paper.fill(
      "#8d8579",
      each(paper.levels(30), ({ y, row }) => box(paper.faceAt(y - 15) - (row % 2 ? 56 : 36), y - 29, 70, 27)),
    ),
  ],
  inFront: (paper) => [
    boulders(paper, "#6c645d"),
    ground(paper, ["#3d3938", "#302d2e", "#252325"]),
    paper.fill("#2f5a70", oval(paper.opposite / 2, 16, paper.opposite * 0.8, 16)),
  ],
};

const SOILS = ["#8a6240", "#7a5538", "#99704a", "#6d4b33"];
const BONE = "#e9dfc6";

/**
 * Soil, with stones in it and roots near the top.
 * @param {Paper} paper
 * @param {{ left: number, right: number }} [span] If it is not the wall's.
 */
function earth(paper, span) {
  const { summit } = paper;
  const stones = paper.grid(75, 70, span).filter((cell) => cell.chance(1) < 0.3);
  const roots = each(
    paper.along(summit.y, 85),
    ({ x, chance }) => `M${x} ${summit.y}q-18 30 2 56t-8 ${20 + chance(1) * 70}M${x - 4} ${summit.y + 46}q-26 8-28 40`,
  );
  return [
    strata(paper, SOILS),
    paper.fill(
      "#b39a7c",
      each(stones, ({ x, y, chance }) =>
        oval(x + chance(2) * 60, y - chance(3) * 60, 10 + chance(4) * 22, 8 + chance(4) * 11),
      ),
    ),
    paper.line("#46301f", 4, roots),
  ];
}

/** @type {Terrain} */
export const pit = {
  colour: SOILS[0],
  trim: "#bd9a6e",
  roughness: 7,
  gap: 2.2,
  horizon: woods,
  floor: rockShelf("#bd9a6e"),
  topFloor: turf,
  behind(paper) {
    const { summit, opposite } = paper;
    return [
      pines(paper, summit.y, -Infinity, summit.x - 200),
      pines(paper, summit.y, opposite + 50, Infinity),
      depths(paper, "#3f2c1f", [
        earth(paper, { left: paper.axis, right: opposite }),
        painted("#120a08", box(paper.axis - 100, summit.y, opposite - paper.axis + 200, -summit.y), 0.38),
      ]),
      daylight(paper, summit.x),
      paper.fill(
        "#a98456",
        each(
          paper.along(0, 34, 70, opposite),
          ({ x, chance }) => `M${x - 6} 0l${chance(1) * 24 - 6} ${-45 - chance(2) * 35}L${x + 6} 0z`,
        ),
      ),
      oppositeWall(paper, SOILS[0], 8, earth(paper, { left: opposite, right: Infinity })),
    ];
  },
  surface: earth,
  inFront: (paper) => [
    ground(paper, ["#4f3726", "#412d20", "#33231a"]),
    paper.line(
      BONE,
      4,
      each(
        paper.along(0, 90, 0, paper.opposite),
        ({ x, chance }) => `M${x} ${14 + chance(1) * 14}l24-6m-25 3l2 6m22-12l2 6`,
      ),
    ),
    placed(
      paper.opposite - 50,
      8,
      paper.fill(BONE, oval(0, 0, 24, 21) + box(-7, 6, 14, 9)),
      paper.fill("#33231a", oval(-5, 1, 6, 7) + oval(5, 1, 6, 7)),
    ),
  ],
};
