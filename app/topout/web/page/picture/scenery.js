// The places where people stand: the ground, the ledges and the top.

import { path, polygon } from "../dom.js";
import { last } from "../lists.js";
import { jitter, noise, range, shifted } from "./maths.js";

/** @import { Point } from "./maths.js" */
/** @import { Area, Route, Section } from "./route.js" */

/**
 * @param {Route} route
 * @param {Area} area
 */
export function drawGround({ figure: size }, area) {
  if (area.bottom < -size) return null;
  const columns = range(area.left / size - 1, area.right / size + 1);
  /**
   * @param {number} depth
   * @param {number} unevenness
   */
  const layer = (depth, unevenness) => {
    const line = columns.map((i) => ({ x: i * size, y: (depth + jitter(i, depth * 10) * unevenness) * size }));
    return polygon([...line, { x: last(line).x, y: area.bottom + size }, { x: line[0].x, y: area.bottom + size }]);
  };
  /**
   * @param {number} salt
   * @param {number} share
   */
  const spots = (salt, share) =>
    columns.filter((i) => noise(i, salt) < share).map((i) => ({ x: (i + noise(i, salt, 1)) * size, y: 0, i }));
  return [
    path(
      "boulder",
      spots(11, 0.3)
        .map((spot) => boulder(spot, size * (0.14 + noise(spot.i) * 0.2)))
        .join(""),
    ),
    path(
      "turf",
      layer(0, 0) +
        spots(12, 0.8)
          .map((spot) => tuft(spot, size))
          .join(""),
    ),
    path("earth", layer(0.16, 0.05)),
    path("deep-earth", layer(0.5, 0.1)),
  ];
}

/**
 * Turf along a shelf that runs left from the top of a section.
 * @param {Pick<Section, "to" | "shelf" | "index">} section
 * @param {number} size
 */
export function drawLedge({ to: lip, shelf, index }, size) {
  const steps = range(0, shelf / (size * 0.25));
  /** @param {number} step */
  const along = (step) => shifted(lip, -Math.min(shelf, step * size * 0.25), 0);
  const fringe = steps.map((step) => shifted(along(step), 0, size * (0.07 + noise(index, step, 13) * 0.08)));
  const turf = polygon([shifted(lip, -shelf, -size * 0.02), shifted(lip, size * 0.07, -size * 0.02), ...fringe]);
  const tufts = steps.filter((step) => noise(index, step, 14) < 0.3).map((step) => tuft(along(step), size));
  return [path("turf", turf), path("turf", tufts.join(""))];
}

/**
 * @param {Route} route
 * @param {Area} area
 */
export function drawSummit({ summit, figure: size }, area) {
  if (area.top > summit.y) return null;
  const trees = range(2, (summit.x - area.left) / (size * 0.8)).filter((i) => noise(i, 15) < 0.62);
  /** @param {number} parity */
  const pines = (parity) =>
    trees
      .filter((i) => i % 2 === parity)
      .map((i) => pine(shifted(summit, -i * size * 0.8, 0), size * (0.8 + noise(i, 16) * 0.6)))
      .join("");
  return [path("far-pine", pines(0)), path("pine", pines(1))];
}

/**
 * @param {Point} origin
 * @param {number} size
 * @param {number[][]} points
 */
const shape = (origin, size, points) => polygon(points.map(([x, y]) => shifted(origin, x * size, -y * size)));

/**
 * @param {Point} at
 * @param {number} size
 */
const tuft = (at, size) =>
  shape(at, size / 100, [
    [-6, -1],
    [-9, 10],
    [-2, 3],
    [0, 15],
    [3, 3],
    [9, 9],
    [6, -1],
  ]);

/**
 * @param {Point} at
 * @param {number} size
 */
const boulder = (at, size) =>
  shape(at, size, [
    [-1, 0],
    [-0.7, 0.6],
    [0.1, 0.9],
    [0.8, 0.5],
    [1.1, 0],
  ]);

/**
 * @param {Point} at
 * @param {number} size
 */
function pine(at, size) {
  const side = [
    [0.03, 0],
    [0.03, 0.12],
    [0.27, 0.12],
    [0.12, 0.4],
    [0.2, 0.4],
    [0.07, 0.68],
    [0.13, 0.68],
  ];
  return shape(at, size, [...side, [0, 1], ...side.map(([x, y]) => [-x, y]).reverse()]);
}

/**
 * It marks the goal.
 * @param {Route} route
 */
export function drawFlag({ goal, summit, figure: size }) {
  const at = goal === "top" ? shifted(summit, -size * 0.05, 0) : { x: size * 1.5, y: 0 };
  return [
    path(
      "pole",
      shape(at, size, [
        [-0.015, 0],
        [-0.015, 1],
        [0.015, 1],
        [0.015, 0],
      ]),
    ),
    path(
      "flag",
      shape(at, size, [
        [0.015, 1],
        [0.46, 0.87],
        [0.015, 0.72],
      ]),
    ),
  ];
}
