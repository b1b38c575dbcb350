// Which part of the wall is in the picture. A position is the picture's top left corner, in the route's pixels.

import { rem } from "../dom.js";
import { between, clamp } from "./maths.js";

/** @import { Figure } from "./figure.js" */
/** @import { Point } from "./maths.js" */
/** @import { Route } from "./route.js" */

const CATCH_UP_MS = 170;
const FACE_AT = 0.57;

/**
 * Whether the camera may turn to a figure. It never leaves the party for a foe.
 * @param {Route} route
 * @param {Figure} figure
 * @param {Figure[]} figures
 */
export function isWithTheParty({ screen }, { rest }, figures) {
  return figures.some(
    (other) =>
      !other.creature.is_foe &&
      Math.abs(other.rest.y - rest.y) < screen.height * 0.55 &&
      Math.abs(other.rest.x - rest.x) < screen.width * 0.6,
  );
}

/**
 * As many of `points` as will fit, and `focus` whatever happens.
 * @param {Route} route
 * @param {Point[]} points
 * @param {Point} focus
 */
export function framing(route, points, focus) {
  const { screen, figure: size, summit, bounds } = route;
  const [highest, lowest] = [
    summit.y - size * 1.9,
    Math.max(size * 0.75, rem() * 3.2, ...points.map(({ y }) => y + size * 0.5 + rem() * 2.1)),
  ];
  const spare = screen.height - (lowest - highest);
  const fits = spare > -size * 0.6;
  const levels = points.map((point) => point.y).filter((y) => Math.abs(y - focus.y) < screen.height * 0.7);
  const middle = (Math.min(focus.y, ...levels) + Math.max(focus.y, ...levels)) / 2;
  const centre = clamp(middle, focus.y - screen.height * 0.28, focus.y + screen.height * 0.28);
  const y = fits
    ? lowest - screen.height + Math.max(0, spare) * 0.25
    : clamp(centre - screen.height / 2, highest, lowest - screen.height);
  const nearFocus = clamp(
    route.faceAt(y + screen.height / 2),
    focus.x - screen.width * 0.15,
    focus.x + screen.width * 0.15,
  );
  const face = fits && bounds.width < screen.width * 0.6 ? (bounds.left + bounds.right) / 2 : nearFocus;
  const margin = Math.min(size * 0.6, screen.width * 0.25);
  // Along a route that is wider than the picture, those who are far ahead or behind are let go.
  const reach = bounds.width > screen.width * 0.6 ? 0.5 : 1;
  const xs = points
    .filter((point) => point.y > y && point.y < y + screen.height && Math.abs(point.x - focus.x) < screen.width * reach)
    .map((point) => point.x);
  // In a hole, some of the wall opposite shows too, if it is near enough.
  const across = route.opposite - face < screen.width * 0.7 ? route.opposite + size * 0.8 - screen.width : -Infinity;
  const x = clamp(
    Math.max(face - screen.width * FACE_AT, across),
    Math.max(...xs) + size * 0.5 - screen.width,
    Math.min(...xs) - size * 0.5,
  );
  return { x: clamp(x, focus.x + margin - screen.width, focus.x - margin), y };
}

/**
 * A step of the way to `goal`, or `goal` itself once it is near.
 * @param {Point} position
 * @param {Point} goal
 * @param {number} milliseconds
 */
export function approach(position, goal, milliseconds) {
  if (Math.hypot(goal.x - position.x, goal.y - position.y) < 0.5) return goal;
  return between(position, goal, 1 - Math.exp(-milliseconds / CATCH_UP_MS));
}
