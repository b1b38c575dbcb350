// The rope, pitons, ties and footing: whatever joins the figures to the rock and to each other.

import { colourOf, path, svg, through } from "../dom.js";
import { last } from "../lists.js";
import { between, shifted } from "./maths.js";

/** @import { Figure } from "./figure.js" */
/** @import { Point } from "./maths.js" */
/** @import { Route, Section } from "./route.js" */

const ROPE_GAP = 0.1;

/**
 * @param {Route} route
 * @param {number | null} height
 */
export function drawRope(route, height) {
  if (height === null) return null;
  const size = route.figure;
  /**
   * @param {Point} point
   * @param {Section} section
   */
  const clear = (point, { outward }) => shifted(point, outward.x * size * ROPE_GAP, outward.y * size * ROPE_GAP);
  const points = route.sections
    .filter((section) => section.start < height)
    .flatMap((section) => [
      clear(section.from, section),
      clear(section.end < height ? section.to : route.at(height), section),
    ]);
  const anchor = route.at(height);
  const d = withRoundCorners([...points, anchor], size * 0.3);
  /**
   * @param {string} className
   * @param {number} width
   */
  const strand = (className, width) => svg("path", { class: className, d, "stroke-width": size * width });
  const twist = strand("rope-twist", 0.036);
  twist.setAttribute("stroke-dasharray", `${size * 0.04} ${size * 0.07}`);
  return [strand("rope-edge", 0.062), strand("rope", 0.036), twist, peg(anchor, size * 1.3)];
}

/**
 * @param {Point[]} points
 * @param {number} radius
 */
function withRoundCorners(points, radius) {
  /**
   * @param {Point} corner
   * @param {Point} other
   */
  const near = (corner, other) =>
    between(corner, other, Math.min(0.5, radius / Math.hypot(other.x - corner.x, other.y - corner.y)));
  const corners = points.slice(1, -1).map((corner, i) => {
    const [before, after] = [near(corner, points[i]), near(corner, points[i + 2])];
    return `L${before.x} ${before.y}Q${corner.x} ${corner.y} ${after.x} ${after.y}`;
  });
  return `${through([points[0]])}${corners.join("")}L${last(points).x} ${last(points).y}`;
}

/**
 * @param {Route} route
 * @param {Figure[]} figures
 */
export function drawGear(route, figures) {
  const size = route.figure;
  /**
   * @param {string} className
   * @param {Point} from
   * @param {Point} to
   * @param {number} sag
   */
  const line = (className, from, to, sag) => {
    const low = shifted(between(from, to, 0.5), sag * size, sag * size);
    return svg("path", {
      class: className,
      d: `M${from.x} ${from.y}Q${low.x} ${low.y} ${to.x} ${to.y}`,
      "stroke-width": size * 0.03,
    });
  };
  const own = figures.map(({ creature, frame, rest, doing }) => {
    const piton = creature.piton === null ? null : route.at(creature.piton);
    const clipped = creature.on_rope && !rest.floor && creature.position !== "flying" && doing !== "climb";
    return [
      rest.needsFooting && footing(rest, size),
      piton && [line(`sling ${colourOf(creature.id)}`, piton, frame, 0.25), peg(piton, size)],
      clipped && line("rope", shifted(route.holdAt(creature.height), -size * 0.12, -size * 0.3), frame, 0.08),
    ];
  });
  const tied = figures.flatMap(({ creature: { tie, hangs_from: holder }, frame, rest }) =>
    tie === null || holder !== null ? [] : { tie, frame, rest },
  );
  tied.sort((a, b) => a.tie - b.tie || a.rest.y - b.rest.y || a.rest.x - b.rest.x);
  const ties = tied.slice(1).map((next, i) => next.tie === tied[i].tie && line("tie", tied[i].frame, next.frame, 0.4));
  const taut = figures.map(({ creature, frame }) => {
    const holder = figures.find((other) => other.creature.id === creature.hangs_from);
    return holder && line("tie taut", holder.frame, frame, 0);
  });
  return [own, ties, taut];
}

/**
 * A step under somebody who stands on the face of the wall.
 * @param {Point} at
 * @param {number} size
 */
function footing({ x, y }, size) {
  const transform = `translate(${x} ${y + size / 2}) scale(${size / 100})`;
  return svg(
    "g",
    { transform },
    path("footing", "M-34 0h68l-10 14-28 10-22-12z"),
    path("footing-top", "M-36-2h72l-4 9h-64z"),
  );
}

/**
 * @param {Point} at
 * @param {number} size
 */
function peg({ x, y }, size) {
  const transform = `translate(${x} ${y}) scale(${size / 100})`;
  return svg("g", { class: "peg", transform }, path("", "M-16 3L2-1"), svg("circle", { cx: 6, cy: -2, r: 5 }));
}
