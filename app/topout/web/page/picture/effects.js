// Things that show for a moment: falling grit, dust and damage. The style sheet moves them.

import { svg } from "../dom.js";
import { jitter, noise, range } from "./maths.js";

/** @import { Child } from "../dom.js" */
/** @import { Point } from "./maths.js" */

/**
 * @typedef {object} Effects
 * @property {(at: Point) => void} grit
 * @property {(at: Point) => void} dust
 * @property {(at: Point, amount: number) => void} damage
 */

/**
 * @param {SVGElement} layer
 * @param {number} size
 * @returns {Effects}
 */
export function effectsIn(layer, size) {
  /**
   * @param {Point} at
   * @param {string} className
   * @param {Child[]} children
   */
  function flash(at, className, ...children) {
    const moving = svg("g", { class: className }, children);
    const effect = svg("g", { transform: `translate(${at.x} ${at.y}) scale(${size / 100})` }, moving);
    moving.addEventListener("animationend", () => effect.remove());
    layer.append(effect);
  }
  /**
   * @param {number} radius
   * @param {number} width
   * @param {number} height
   */
  const specks = (radius, width, height) =>
    range(1, 7).map((i) =>
      svg("circle", { cx: jitter(i, 1) * width, cy: -noise(i, 2) * height, r: radius * (0.5 + noise(i, 3)) }),
    );
  return {
    grit: (at) => flash(at, "grit", specks(3, 16, -60)),
    dust: (at) => flash(at, "dust", specks(12, 50, 14)),
    damage: (at, amount) => amount && flash(at, "damage", svg("text", { x: -75, y: -5 }, `−${amount}`)),
  };
}
