// Things that show for a moment: falling grit, dust and damage. The style sheet moves them.

import { svg } from "../dom.js";
import { jitter, noise, range } from "./maths.js";

/** @import { Child } from "../dom.js" */
/** @import { Figure } from "./figure.js" */
/** @import { Point } from "./maths.js" */

/**
 * @typedef {object} Effects
 * @property {(at: Point) => void} grit
 * @property {(at: Point) => void} dust
 * @property {(figure: Figure, amount: number) => void} damage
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
    return effect;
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
    // It stays on the figure, and is no wider, so that it cannot be taken for a neighbour's.
    damage(figure, amount) {
      if (!amount) return;
      const text = `−${amount}`;
      const fontSize = Math.min(48, ((figure.room.width / size) * 150) / text.length);
      figure.number?.remove();
      figure.number = flash(figure.middle, "damage", svg("text", { y: fontSize * 0.35, "font-size": fontSize }, text));
    },
  };
}
