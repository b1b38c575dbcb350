// Making elements. Children that are strings become text nodes, so a name can never be read as markup.

/** @import { Point } from "./picture/maths.js" */

/** @typedef {Record<string, string | number | boolean>} Attributes */
/** @typedef {Node | string | false | 0 | null | undefined | Children} Child Whatever is false is left out. */
/** @typedef {{ [index: number]: Child, length: number }} Children A list. JSDoc refuses `Child[]` as circular. */

/** @param {string} id */
export function byId(id) {
  const element = document.getElementById(id);
  if (!element) throw new Error(`The page has no #${id}.`);
  return element;
}

/**
 * @param {keyof HTMLElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {HTMLElement}
 */
export const html = (tag, attributes, ...children) => filled(document.createElement(tag), attributes, children);

/**
 * @param {keyof SVGElementTagNameMap} tag
 * @param {Attributes} attributes
 * @param {Child[]} children
 * @returns {SVGElement}
 */
export const svg = (tag, attributes, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/**
 * @param {string} className
 * @param {string} d
 */
export const path = (className, d) => svg("path", { class: className, d });

/**
 * Path data for a line through points.
 * @param {Point[]} points
 */
export const through = (points) =>
  points.map(({ x, y }, i) => `${i ? "L" : "M"}${x.toFixed(1)} ${y.toFixed(1)}`).join("");

/** @param {Point[]} points */
export const polygon = (points) => `${through(points)}Z`;

/**
 * Those of the names whose values are true, for a class attribute.
 * @param {Record<string, unknown>} names
 */
export const classes = (names) =>
  Object.keys(names)
    .filter((name) => names[name])
    .join(" ");

/**
 * The class that gives a creature its colour: the same one as in the terminal. Foes have negative ids.
 * @param {number} id
 */
export const colourOf = (id) => (id < 0 ? "foe" : `climber${id % 8}`);

export const rem = () => parseFloat(getComputedStyle(document.documentElement).fontSize);

/**
 * @param {Element} element
 * @param {Attributes} attributes
 */
export function set(element, attributes) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
}

/**
 * @param {Element} element
 * @param {Child[]} children
 */
export function fill(element, ...children) {
  element.textContent = "";
  element.append(...flattened(children));
}

/**
 * @param {Child} child
 * @returns {(Node | string)[]}
 */
function flattened(child) {
  if (!child) return [];
  return typeof child === "string" || child instanceof Node ? [child] : Array.from(child).flatMap(flattened);
}

/**
 * @template {Element} T
 * @param {T} element
 * @param {Attributes} attributes
 * @param {Child[]} children
 */
function filled(element, attributes, children) {
  set(element, attributes);
  fill(element, children);
  return element;
}
