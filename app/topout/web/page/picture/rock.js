// The cliff itself. Only the part near the camera is drawn, so a high wall costs no more than a low one.

import { path, polygon, svg, through } from "../dom.js";
import { last } from "../lists.js";
import { between, clamp, jitter, noise, range, shifted } from "./maths.js";
import { drawFlag, drawGround, drawLedge, drawSummit } from "./scenery.js";

/** @import { Point } from "./maths.js" */
/** @import { Area, Route, Section } from "./route.js" */

/** @typedef {Point & { step: number }} EdgePoint */
/** @typedef {{ section: Section, points: EdgePoint[] }} Face */

const SHADES = 8;

/**
 * @param {Route} route
 * @param {Area} area
 */
export function drawRock(route, area) {
  const size = route.figure;
  const faces = route.sections.map((section) => faceOf(section, size, area)).filter((face) => face.points.length > 1);
  /** @param {Section} section */
  const backOfLedge = ({ to, shelf }) => (shelf && to.y > area.top ? [shifted(to, -shelf, 0)] : []);
  const edge = faces.flatMap((face) => [...face.points, ...backOfLedge(face.section)]);
  if (route.summit.y > area.top) edge.push(route.summit);
  const far = Math.min(area.left, route.bounds.left) - size;
  const corners = [{ x: far, y: last(edge).y }, { x: far, y: edge[0].y + size * 2 }, shifted(edge[0], 0, size * 2)];
  const outline = polygon([...edge, ...corners]);
  const plateau = { to: route.summit, shelf: route.summit.x - area.left, index: -1 };
  const inside = [
    facets(route, area),
    faces.map((face) => [seam(face.section, size, area), surface(face, size)]),
    stroked("rim", through(edge), size * 0.09),
  ];
  return [
    drawSummit(route, area),
    drawFlag(route),
    svg("clipPath", { id: "inside-rock" }, path("", outline)),
    path("rock", outline),
    svg("g", { "clip-path": "url(#inside-rock)" }, inside),
    faces.map((face) => [holds(face, size), drips(face, size)]),
    faces.map(({ section }) => section.shelf > 0 && drawLedge(section, size)),
    route.summit.y > area.top && drawLedge(plateau, size),
    drawGround(route, area),
  ];
}

/**
 * @param {string} className
 * @param {string} d
 * @param {number} width
 */
const stroked = (className, d, width) => svg("path", { class: className, d, "stroke-width": width });

/**
 * A section's rough edge, as numbered points.
 * @param {Section} section
 * @param {number} size
 * @param {Area} area
 * @returns {Face}
 */
function faceOf(section, size, area) {
  const { from, to, outward, index, conditions } = section;
  const steps = Math.max(1, Math.round(section.length / (size * 0.3)));
  const roughness = size * (conditions.includes("smooth") ? 0.008 : 0.06);
  /** @param {number} step */
  const levelAt = (step) => between(from, to, step / steps).y;
  const near = range(0, steps).filter((step) => levelAt(step + 1) <= area.bottom && levelAt(step - 1) >= area.top);
  const points = near.map((step) => {
    const bump = step === 0 || step === steps ? 0 : jitter(index, step) * roughness;
    return { ...shifted(between(from, to, step / steps), outward.x * bump, outward.y * bump), step };
  });
  return { section, points };
}

/**
 * @param {Route} route
 * @param {Area} area
 */
function facets(route, area) {
  const size = route.figure;
  const [width, height] = [size * 0.56, size * 0.85];
  /**
   * @param {number} column
   * @param {number} row
   */
  const corner = (column, row) => ({
    x: (column + jitter(column, row, 1) * 0.42) * width,
    y: (row + jitter(column, row, 2) * 0.42) * height,
  });
  const shades = Array.from({ length: SHADES }, () => "");
  let cracks = "";
  for (const row of range(area.top / height - 1, area.bottom / height)) {
    const face = Math.max(...[-0.5, 0.5, 1.5].map((step) => route.faceAt((row + step) * height)));
    for (const column of range(area.left / width - 1, Math.min(area.right, face + size) / width)) {
      const light = clamp(1 - (face - column * width) / (size * 4.5), 0, 1);
      const [a, b, c, d] = [
        corner(column, row),
        corner(column + 1, row),
        corner(column + 1, row + 1),
        corner(column, row + 1),
      ];
      const halves =
        noise(column, row, 3) < 0.5
          ? [
              [a, b, c],
              [a, c, d],
            ]
          : [
              [b, c, d],
              [a, b, d],
            ];
      halves.forEach((half, side) => {
        // Neighbours in a column share part of their shade, which reads as ribs and gullies.
        const shade = noise(column, row, side, 4) * 0.3 + noise(column, row >> 2, 5) * 0.22 + light * 0.47;
        shades[Math.floor(shade * SHADES)] += polygon(half);
      });
      if (noise(column, row, 6) < 0.05)
        cracks += polygon([a, shifted(d, size * 0.03, 0), corner(column, row + 2), shifted(d, -size * 0.02, 0)]);
    }
  }
  return [shades.map((d, shade) => path(`facet${shade}`, d)), path("crack", cracks)];
}

/**
 * The line in the rock where one section gives way to the next.
 * @param {Section} section
 * @param {number} size
 * @param {Area} area
 */
function seam(section, size, area) {
  if (!section.index || section.from.y - section.to.y < size * 0.2) return null;
  const { from, index } = section;
  const line = range(0, (from.x - area.left) / size).map((i) =>
    shifted(from, -i * size, i && jitter(index, i, 7) * size * 0.06),
  );
  const under = line.map((point) => shifted(point, 0, size * 0.035));
  return [stroked("seam-light", through(under), size * 0.03), stroked("seam", through(line), size * 0.035)];
}

/**
 * @param {Face} face
 * @param {number} size
 */
function surface({ section, points }, size) {
  /** @param {Section["conditions"][number]} condition */
  const has = (condition) => section.conditions.includes(condition);
  // Level, so that a condition stays between its section's seams, unless the section is level itself.
  const [dx, dy] = section.outward.x > 0.4 ? [1, 0] : [0, section.outward.y * 0.4];
  /**
   * @param {Point} point
   * @param {number} depth
   */
  const inward = (point, depth) => shifted(point, -dx * depth * size, -dy * depth * size);
  /**
   * @param {number} count
   * @param {number} depth
   * @param {(at: Point, chance: number) => string} draw
   */
  const scattered = (count, depth, draw) =>
    points
      .slice(1)
      .flatMap((point) =>
        range(1, count).map((i) => {
          /** @param {number} salt */
          const chance = (salt) => noise(section.index, point.step, i, salt);
          return draw(shifted(inward(point, 0.12 + chance(1) ** 1.4 * depth), 0, chance(2) * size * 0.2), chance(3));
        }),
      )
      .join("");
  /** @param {string} className */
  const wash = (className) =>
    [2.1, 1.35, 0.65].map((depth, layer) => {
      const kept = points.filter((point, i) => point.step % 2 === 0 || i === 0 || i === points.length - 1);
      const innerEdge = kept.map((point) => inward(point, depth + jitter(section.index, point.step, layer) * 0.25));
      return path(className, polygon([...points, ...innerEdge.reverse()]));
    });
  /**
   * @param {Point} at
   * @param {number} length
   */
  const streak = (at, length) => through([at, shifted(at, 0, size * (0.1 + length * 0.4))]);
  /**
   * @param {Point} at
   * @param {number} length
   */
  const glint = (at, length) =>
    through([at, shifted(at, size * (0.06 + length * 0.16), -size * (0.06 + length * 0.16))]);
  return [
    has("smooth") && wash("polish"),
    has("wet") && [wash("wet"), stroked("trickle", scattered(3, 1.5, streak), size * 0.025)],
    has("slick") && [wash("slick"), stroked("glint", scattered(1, 0.9, glint), size * 0.025)],
    has("loose") &&
      path(
        "rubble",
        scattered(4, 1.2, (at, bulk) => stone(at, size * (0.035 + bulk * 0.06))),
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
 * @param {Face} face
 * @param {number} size
 */
function holds({ section, points }, size) {
  if (section.conditions.includes("smooth")) return null;
  const radius = size * (section.holds === "large" ? 0.085 : 0.04);
  /** @param {EdgePoint} point */
  const knob = (point) => stone(point, radius * (0.7 + noise(section.index, point.step, 9) * 0.5));
  const chosen = points.slice(1, -1).filter((point) => noise(section.index, point.step, 10) < 0.55);
  return path("hold", chosen.map(knob).join(""));
}

/**
 * @param {Face} face
 * @param {number} size
 */
function drips({ section, points }, size) {
  if (!section.conditions.includes("wet")) return null;
  /** @param {EdgePoint} point */
  const drop = (point) => {
    const { x, y } = shifted(
      point,
      size * (0.14 + noise(point.step, 8) * 0.12),
      size * 0.1 * Math.sign(section.outward.y),
    );
    const radius = size * 0.03;
    return `M${x} ${y - radius * 2.6}L${x + radius} ${y}a${radius} ${radius} 0 1 1 ${-2 * radius} 0z`;
  };
  return path(
    "drip",
    points
      .slice(0, -2)
      .filter((point) => point.step % 3 === 2)
      .map(drop)
      .join(""),
  );
}
