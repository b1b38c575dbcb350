// What a terrain draws on: the part of the wall that is near the camera, in units of which a person is 100 high.

import { polygon, svg, through } from "../dom.js";
import { last } from "../lists.js";
import { tinted } from "./light.js";
import { between, jitter, noise, range, shifted } from "./maths.js";
import { each, oval, painted } from "./paths.js";

/** @import { Light } from "./light.js" */
/** @import { Point } from "./maths.js" */
/** @import { Area, Route, Section } from "./route.js" */

/** @typedef {Point & { step: number }} EdgePoint */
/** @typedef {{ section: Section, points: EdgePoint[], straight: EdgePoint[] }} Face `straight` has no bumps. */
/** @typedef {Point & { column: number, row: number, chance: (salt: number) => number }} Spot */

export class Paper {
  #route;
  #unit;

  /**
   * @param {Route} route
   * @param {Area} area In the route's pixels.
   * @param {Light} light
   */
  constructor(route, area, light) {
    const unit = route.figure / 100;
    /** @param {Point} point */
    const scaled = ({ x, y }) => ({ x: x / unit, y: y / unit });
    this.#route = route;
    this.#unit = unit;
    this.light = light;
    this.area = { left: area.left / unit, right: area.right / unit, top: area.top / unit, bottom: area.bottom / unit };
    this.summit = scaled(route.summit);
    this.axis = route.axis / unit;
    this.opposite = route.opposite / unit;
    this.sections = route.sections.map((section) => ({
      ...section,
      from: scaled(section.from),
      to: scaled(section.to),
      length: section.length / unit,
      shelf: section.shelf / unit,
      balcony: section.balcony / unit,
    }));
    this.faces = this.sections
      .map((section) => faceOf(section, route.terrain.roughness, this.area))
      .filter((face) => face.points.length > 1);
    /** The wall's outline on the side that is climbed, from the bottom up. */
    this.edge = this.faces.flatMap(({ points, section: { to, shelf } }) =>
      shelf && to.y > this.area.top ? [...points, shifted(to, -shelf, 0)] : [.../** @type {Point[]} */ (points)],
    );
    if (this.summit.y > this.area.top) this.edge.push(this.summit);
    /** Its outline on the other side, point for point. */
    this.back = this.edge.map(({ y }, i) => ({ x: this.backAt(y === this.edge[i - 1]?.y ? y - 0.1 : y + 0.1), y }));
    this.topLeft = this.backAt(this.summit.y);
  }

  /** @param {number} y */
  faceAt(y) {
    return this.#route.faceAt(y * this.#unit) / this.#unit;
  }

  /**
   * How far right the wall goes at a level, with what stands behind it under a traverse.
   * @param {number} y
   */
  reachAt(y) {
    const above = this.sections.filter((section) => section.traverse && section.to.y < y + 100);
    return Math.max(this.faceAt(y), ...above.map((section) => section.to.x));
  }

  /** @param {number} y */
  backAt(y) {
    return Math.max(this.area.left - 100, this.#route.backAt(y * this.#unit) / this.#unit);
  }

  /**
   * A line up the wall, at a share of the way from its back to its face.
   * @param {number} share
   */
  upright(share) {
    return this.edge.map((point, i) => between(this.back[i], point, share));
  }

  /**
   * The part of the wall between two such lines.
   * @param {number} from
   * @param {number} to
   */
  band(from, to) {
    return polygon([...this.upright(from), ...this.upright(to).reverse()]);
  }

  /**
   * Spots along a level, each up to `step` out of its place.
   * @param {number} y
   * @param {number} step
   * @returns {Spot[]}
   */
  along(y, step, left = this.area.left - step, right = this.area.right + step) {
    if (y < this.area.top - 400 || y > this.area.bottom + 400) return [];
    return range(Math.max(left, this.area.left - step) / step - 1, Math.min(right, this.area.right + step) / step)
      .map((column) => spot(column, step, (column + noise(column, step)) * step, y))
      .filter(({ x }) => x >= left && x <= right);
  }

  /**
   * The levels between the ground and the top that are a whole number of `step`s up.
   * @param {number} step
   */
  levels(step) {
    const rows = range(
      Math.max(0, -this.area.bottom / step - 1),
      -Math.max(this.area.top - step, this.summit.y) / step,
    );
    return rows.map((row) => spot(0, row, this.axis, -row * step)).filter(({ y }) => y >= this.summit.y);
  }

  /**
   * The bottom left corners of a grid that covers the wall, or else all from `left` to `right`.
   * @param {number} width
   * @param {number} height
   * @param {{ left: number, right: number }} [span]
   */
  grid(width, height, span) {
    return this.levels(height).flatMap(({ y, row }) => {
      const left = span?.left ?? Math.min(this.backAt(y), this.backAt(y - height));
      const right = span?.right ?? Math.max(this.reachAt(y), this.reachAt(y - height));
      const [first, end] = [Math.max(left, this.area.left), Math.min(right, this.area.right)];
      const columns = range((first - this.axis) / width - 1, (end - this.axis) / width);
      return columns.map((column) => spot(column, row, this.axis + column * width, y));
    });
  }

  /**
   * @param {string} colour As it is by day.
   * @param {string} d
   */
  fill(colour, d, opacity = 1) {
    return painted(tinted(colour, this.light.tint), d, opacity);
  }

  /**
   * @param {string} colour As it is by day.
   * @param {number} width
   * @param {string} d
   */
  line(colour, width, d, opacity = 1) {
    const stroke = tinted(colour, this.light.tint);
    return svg("path", { d, fill: "none", stroke, "stroke-width": width, "stroke-opacity": opacity });
  }

  /**
   * The light around things that shine.
   * @param {string} colour
   * @param {Point[]} points
   * @param {number} width
   */
  glow(colour, points, width) {
    return [1, 0.68, 0.4].map((share) =>
      painted(
        colour,
        each(points, ({ x, y }) => oval(x, y, width * share, width * share)),
        0.08,
      ),
    );
  }

  /**
   * Glass, which is lit from within when it is dark.
   * @param {string} d
   */
  panes(d) {
    return this.light.lampsAreLit ? painted("#ffcf6b", d) : this.fill("#33465c", d);
  }

  get outline() {
    const below = [this.back[0], this.edge[0]].map(({ x }) => ({ x, y: Math.min(this.area.bottom + 200, 200) }));
    return polygon([...this.edge, ...[...this.back].reverse(), ...below]);
  }

  get rim() {
    return through(this.edge);
  }

  get showsTop() {
    return last(this.edge) === this.summit;
  }
}

/**
 * @param {number} column
 * @param {number} row
 * @param {number} x
 * @param {number} y
 * @returns {Spot}
 */
const spot = (column, row, x, y) => ({ column, row, x: Math.round(x), y, chance: (salt) => noise(column, row, salt) });

/**
 * A section's rough edge, as numbered points.
 * @param {Section} section
 * @param {number} usualRoughness
 * @param {Area} area
 * @returns {Face}
 */
function faceOf(section, usualRoughness, area) {
  const { from, to, outward, index, conditions } = section;
  const steps = Math.max(1, Math.round(section.length / 30));
  const roughness = conditions.includes("smooth") ? 0 : usualRoughness;
  /** @param {number} step */
  const levelAt = (step) => between(from, to, step / steps).y;
  /** @param {number} step */
  const isAside = (step) => {
    const { x } = between(from, to, step / steps);
    return step > 0 && step < steps && (x < area.left - 60 || x > area.right + 60);
  };
  // The bumps of a whole long traverse would take the browser a minute to clip.
  const near = range(0, steps).filter(
    (step) => levelAt(step + 1) <= area.bottom && levelAt(step - 1) >= area.top && !(section.traverse && isAside(step)),
  );
  const straight = near.map((step) => ({ ...between(from, to, step / steps), step }));
  const points = straight.map((point) => {
    const bump = point.step === 0 || point.step === steps ? 0 : jitter(index, point.step) * roughness;
    return shifted(point, outward.x * bump, outward.y * bump);
  });
  return { section, points, straight };
}
