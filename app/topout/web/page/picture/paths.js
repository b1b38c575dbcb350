// Path data for simple shapes. Many shapes of one colour go in one path, which is what keeps the picture cheap.

import { svg } from "../dom.js";

/** @import { Child } from "../dom.js" */

/** @typedef {(x: number, y: number, width: number, height: number) => string} Shape */

/**
 * From its top left corner.
 * @type {Shape}
 */
export const box = (x, y, width, height) => `M${x} ${y}h${width}v${height}h${-width}z`;

/**
 * Around its middle.
 * @type {Shape}
 */
export const oval = (x, y, width, height) =>
  `M${x - width / 2} ${y}a${width / 2} ${height / 2} 0 1 1 ${width} 0a${width / 2} ${height / 2} 0 1 1 ${-width} 0z`;

/**
 * From the middle of its sill.
 * @type {Shape}
 */
export const arch = (x, y, width, height) =>
  `M${x - width / 2} ${y}v${width / 2 - height}a${width / 2} ${width / 2} 0 0 1 ${width} 0V${y}z`;

/**
 * From the middle of its base. With a negative height, it hangs.
 * @type {Shape}
 */
export const spike = (x, y, width, height) =>
  `M${x - width / 2} ${y}q${width * 0.35} ${-height * 0.3} ${width / 2} ${-height}q${width * 0.15} ${height * 0.7} ${width / 2} ${height}z`;

/**
 * From the foot of its trunk.
 * @type {Shape}
 */
export function pine(x, y, width, height) {
  const tiers = [0, 1, 2].map((i) => spike(x, y - height * (0.12 + i * 0.24), width * (1 - i * 0.22), height * 0.42));
  return box(x - width * 0.05, y - height * 0.12, width * 0.1, height * 0.12) + tiers.join("");
}

/**
 * From the top of its merlons' base, at the left.
 * @type {Shape}
 */
export function battlements(x, y, width, height) {
  const count = Math.max(2, Math.round(width / (height * 2)));
  const step = width / (count - 0.4);
  return Array.from({ length: count }, (_, i) => box(x + i * step, y - height, step * 0.6, height)).join("");
}

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => string} draw
 */
export const each = (items, draw) => items.map(draw).join("");

/**
 * @param {number} x
 * @param {number} y
 * @param {Child[]} children
 */
export const placed = (x, y, ...children) => svg("g", { transform: `translate(${x} ${y})` }, children);

/**
 * In this very colour, whatever the light.
 * @param {string} fill
 * @param {string} d
 */
export const painted = (fill, d, opacity = 1) => svg("path", { fill, d, "fill-opacity": opacity });
