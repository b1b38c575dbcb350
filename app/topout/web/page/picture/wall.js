// The wall, in its terrain. Only the part near the camera is drawn, so a high wall costs no more than a low one.

import { polygon, svg, through } from "../dom.js";
import { jitter, noise, range, shifted } from "./maths.js";
import { box, each, painted, placed } from "./paths.js";
import { Paper } from "./paper.js";
import { snow } from "./terrains/floors.js";
import { drawWays } from "./ways.js";

/** @import { Light } from "./light.js" */
/** @import { Point } from "./maths.js" */
/** @import { Area, Route, Section } from "./route.js" */
/** @import { Face } from "./paper.js" */
/** @import { Terrain } from "./terrains/index.js" */

/**
 * @param {Route} route
 * @param {Area} area
 * @param {Light} light
 */
export function drawWall(route, area, light) {
  const { terrain } = route;
  const paper = new Paper(route, area, light);
  const { faces, summit, outline } = paper;
  const traverses = paper.sections.filter((section) => section.traverse);
  // Under a traverse the wall goes on down to the ground, a little further back than what was climbed to reach it.
  // Each is drawn anticlockwise, as the outline is, or the two would cancel where they overlap.
  const recesses = each(traverses, ({ from, to }) => box(paper.axis, 0, to.x - paper.axis, from.y));
  const shade = svg("path", {
    d: outline + box(paper.area.left - 200, summit.y, paper.area.right - paper.area.left + 400, -summit.y + 200),
    "fill-rule": "evenodd",
    fill: "#100c1c",
    opacity: 0.25,
  });
  const inside = [
    !terrain.isNet &&
      paper.fill(terrain.colour, box(paper.area.left, summit.y, paper.area.right - paper.area.left, 200 - summit.y)),
    terrain.surface(paper),
    faces.map((face) => conditions(paper, face, terrain)),
    !terrain.isNet && [traverses.length > 0 && shade, paper.line(terrain.trim, 9, paper.rim, 0.5)],
  ];
  const isFrosted = light.weather === "frost" && !terrain.roof;
  const [floor, topFloor] = isFrosted ? [snow, snow] : [terrain.floor, terrain.topFloor ?? terrain.floor];
  /** @param {Section} section */
  const ledge = ({ to, shelf, balcony }) => floor(paper, balcony ? to.x - 14 : to.x - shelf, to.x + balcony, to.y);
  return svg(
    "g",
    { transform: `scale(${route.figure / 100})` },
    terrain.behind(paper),
    svg("clipPath", { id: "inside-wall" }, painted("", outline + recesses)),
    svg("g", { "clip-path": "url(#inside-wall)" }, inside),
    !terrain.isNet && faces.map((face) => holds(paper, face, terrain)),
    faces.map((face) => drawWays(paper, face, route)),
    faces.map(({ section }) => section.shelf + section.balcony > 0 && ledge(section)),
    paper.showsTop && topFloor(paper, paper.topLeft, summit.x, summit.y),
    terrain.inFront(paper),
    flag(route.goal === "top" ? shifted(summit, -5, 0) : { x: 150, y: 0 }),
  );
}

/**
 * It marks the goal.
 * @param {Point} at
 */
const flag = ({ x, y }) =>
  placed(x, y, painted("#e8dcc4", box(-1.5, -100, 3, 100)), painted("#f2b544", "M1-100l45 13-45 15z"));

/**
 * @param {Paper} paper
 * @param {Face} face
 * @param {Terrain} terrain
 */
function conditions(paper, { section, points }, { trim, isNet }) {
  /** @param {Section["conditions"][number]} condition */
  const has = (condition) => section.conditions.includes(condition);
  // Level, so that a condition stays within its section, unless the section is level itself.
  const [dx, dy] = section.outward.x > 0.4 ? [1, 0] : [0, section.outward.y * 0.4];
  /**
   * @param {Point} point
   * @param {number} depth
   */
  const inward = (point, depth) => shifted(point, -dx * depth, -dy * depth);
  /**
   * @param {number} count
   * @param {number} depth
   * @param {(at: Point, chance: number) => string} draw
   */
  const scattered = (count, depth, draw) =>
    each(points.slice(1), (point) =>
      each(range(1, count), (i) => {
        /** @param {number} salt */
        const chance = (salt) => noise(section.index, point.step, i, salt);
        return draw(shifted(inward(point, 12 + chance(1) ** 1.4 * depth), 0, chance(2) * 20), chance(3));
      }),
    );
  /**
   * @param {string} colour
   * @param {number} opacity
   */
  const wash = (colour, opacity) =>
    !isNet &&
    [170, 110, 55].map((depth, layer) => {
      const kept = points.filter((point, i) => point.step % 2 === 0 || i === 0 || i === points.length - 1);
      const innerEdge = kept.map((point) => inward(point, depth + jitter(section.index, point.step, layer) * 25));
      return paper.fill(colour, polygon([...points, ...innerEdge.reverse()]), opacity);
    });
  /** @type {(at: Point, length: number) => string} */
  const streak = (at, length) => through([at, shifted(at, 0, 10 + length * 40)]);
  /** @type {(at: Point, length: number) => string} */
  const glint = (at, length) => through([at, shifted(at, 6 + length * 16, -6 - length * 16)]);
  return [
    has("smooth") && wash(trim, 0.24),
    has("wet") && [wash("#14507f", 0.17), paper.line("#a5dcff", 2.5, scattered(3, 150, streak), 0.6)],
    has("slick") && [wash("#b9f1f0", 0.13), paper.line("#ffffff", 2.5, scattered(1, 90, glint), 0.8)],
    has("loose") &&
      paper.fill(
        trim,
        scattered(4, 120, (at, bulk) => stone(at, 3.5 + bulk * 6)),
      ),
  ];
}

/**
 * @param {Point} centre
 * @param {number} radius
 */
function stone(centre, radius) {
  const turn = radius * 97;
  return polygon(
    range(0, 4).map((i) => shifted(centre, Math.cos(turn + i * 1.3) * radius, Math.sin(turn + i * 1.3) * radius * 0.8)),
  );
}

/**
 * @param {Paper} paper
 * @param {Face} face
 * @param {Terrain} terrain
 */
function holds(paper, { section, points }, { trim }) {
  if (section.conditions.includes("smooth") || section.ways.length) return null;
  const radius = section.holds === "large" ? 8.5 : 4;
  const chosen = points.slice(1, -1).filter((point) => noise(section.index, point.step, 10) < 0.55);
  return paper.fill(
    trim,
    each(chosen, (point) => stone(point, radius * (0.7 + noise(section.index, point.step, 9) * 0.5))),
  );
}
