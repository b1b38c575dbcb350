// Name tags, each put near its figure wherever it covers no other. In a crowd, most are only initials.

import { classes, colourOf, path, rem, set, svg } from "../dom.js";
import { clamp, range } from "./maths.js";
import { initials, shortened } from "../words.js";

/** @import { Figure, Frame } from "./figure.js" */
/** @import { Point, Size } from "./maths.js" */
/** @import { Route } from "./route.js" */

/** @typedef {Point & Size} Box Its x and y are its middle. */
/** @typedef {{ figure: Figure, spot: Box, leader: SVGElement, label: SVGElement }} Tag */
/** @typedef {(route: Route, rest: Frame, box: Size) => Point[]} SpotsToTry */

const LONGEST_NAME = 16;
const ruler = document.createElement("canvas").getContext("2d");

/**
 * `leading` are the ids that are named first and in full. `sides(frame)` gives the picture's left and right there.
 * @param {Route} route
 * @param {Figure[]} figures
 * @param {(number | null | undefined)[]} leading
 * @param {(frame: Frame) => [number, number]} sides
 */
export function placeTags(route, figures, leading, sides) {
  const size = route.figure;
  const font = rem() * (route.isNarrow ? 0.78 : 0.85);
  const family = getComputedStyle(document.body).fontFamily;
  const bodies = figures.map(({ rest }) => ({ x: rest.x, y: rest.y, width: size * 0.5, height: size * 0.95 }));
  /** @param {Figure} figure */
  const leads = (figure) => leading.includes(figure.creature.id);
  /** @type {Tag[]} */
  const tags = [];

  /**
   * @param {Figure} figure
   * @param {string[]} words
   * @param {number} fontSize
   * @param {SpotsToTry} spotsFor
   * @param {Box[]} avoided
   */
  function tryTag(figure, words, fontSize, spotsFor, avoided) {
    const box = { width: widthOf(words.join(" ").trim(), fontSize, family) + fontSize, height: fontSize * 1.55 };
    const [left, right] = sides(figure.rest);
    /** @param {Point} middle */
    const inPicture = ({ x, y }) => ({ ...box, x: clamp(x, left + box.width / 2, right - box.width / 2), y });
    const taken = [...avoided, ...tags.map((tag) => tag.spot)];
    const spot = spotsFor(route, figure.rest, box)
      .map(inPicture)
      .find((one) => !taken.some((other) => overlap(one, other)));
    if (spot)
      tags.push({ figure, spot, ...drawTag(figure, words, spot, fontSize, size, figure.creature.id === leading[0]) });
    return spot;
  }

  // From the top down and from the edge inwards, so that few lines cross.
  const others = figures.filter((one) => !leads(one)).sort((a, b) => a.rest.y - b.rest.y || b.rest.x - a.rest.x);
  for (const figure of [...figures.filter(leads), ...others]) {
    const { creature, rest } = figure;
    const neighbours = figures.filter((other) => Math.abs(other.rest.y - rest.y) < size * 1.1).length;
    const isInCrowd = neighbours > Math.max(4, route.screen.width / (font * 9));
    const inFull = [shortened(creature.name, LONGEST_NAME), rest.floor ? "" : creature.height_in_words];
    if (leads(figure) && isInCrowd && tryTag(figure, inFull, font, overhead, [])) continue;
    if (!isInCrowd && tryTag(figure, inFull, font, nearby, bodies)) continue;
    if (!isInCrowd && tryTag(figure, inFull.slice(0, 1), font, nearby, bodies)) continue;
    tryTag(figure, [initials(creature.name)], font * 0.78, rest.floor ? underfoot : onTheBody, []);
  }
  return tags;
}

/**
 * A browser that refuses a canvas gets a generous guess.
 * @param {string} text
 * @param {number} fontSize
 * @param {string} family
 */
function widthOf(text, fontSize, family) {
  if (!ruler) return text.length * fontSize * 0.7;
  ruler.font = `700 ${fontSize}px ${family}`;
  return ruler.measureText(text).width;
}

/** @param {Tag} tag */
export function moveTag({ figure, leader, label }) {
  const transform = `translate(${figure.frame.x} ${figure.frame.y})`;
  for (const element of [leader, label]) set(element, { transform });
}

// Each of these gives the spots to try, the best first.

/** @type {SpotsToTry} */
function overhead({ figure: size }, { x, y }, { height }) {
  return range(0, 3).map((tier) => ({ x, y: y - size * 0.64 - height * (0.5 + tier * 1.12) }));
}

/** @type {SpotsToTry} */
function nearby(route, rest, box) {
  const size = route.figure;
  const reach = size * (0.45 + Math.abs(rest.lean) / 400);
  const air = Math.max(rest.x, route.faceAt(rest.y) + size * 0.25) + reach + box.width / 2;
  const behind = rest.x - reach - box.width / 2;
  /** @param {number} x */
  const beside = (x) =>
    [0, -1, 1, -2, 2].map((tier) => ({ x, y: Math.min(rest.y + tier * box.height * 1.12, -box.height / 2) }));
  const above = overhead(route, rest, box);
  const below = underfoot(route, rest, box)[0];
  const isOnTheEdge = !rest.floor && rest.x > route.faceAt(rest.y) - size * 0.2;
  const closest = isOnTheEdge ? [] : [above[0], ...(rest.floor ? [beside(air)[0]] : []), below];
  return [...closest, ...beside(air).slice(0, 3), beside(behind)[0], ...beside(air), ...above, ...beside(air + size)];
}

/** @type {SpotsToTry} */
function underfoot(route, rest, box) {
  return [{ x: rest.x, y: rest.y + route.figure * 0.5 + box.height * 0.55 }, ...overhead(route, rest, box)];
}

/** @type {SpotsToTry} */
function onTheBody({ figure: size }, { x, y }) {
  return [0.2, 0.45, -0.1].map((drop) => ({ x, y: y + size * drop }));
}

/**
 * @param {Box} a
 * @param {Box} b
 */
const overlap = (a, b) =>
  Math.abs(a.x - b.x) < (a.width + b.width) / 2 && Math.abs(a.y - b.y) < (a.height + b.height) / 2;

/**
 * @param {Figure} figure
 * @param {string[]} words
 * @param {Box} spot
 * @param {number} font
 * @param {number} size
 * @param {boolean} hasTurn
 */
function drawTag({ creature, rest }, [name, height], spot, font, size, hasTurn) {
  const [x, y] = [spot.x - rest.x, spot.y - rest.y];
  const colour = colourOf(creature.id);
  const pill = {
    x: x - spot.width / 2,
    y: y - spot.height / 2,
    width: spot.width,
    height: spot.height,
    rx: spot.height / 2,
  };
  const text = svg(
    "text",
    { x, y: y + font * 0.35, "font-size": font },
    name,
    height && svg("tspan", {}, ` ${height}`),
  );
  return {
    leader: path(`leader ${colour}`, `M0 ${(rest.pose.hip.y * size) / 100}L${x} ${y}`),
    label: svg("g", { class: `tag ${colour} ${classes({ active: hasTurn })}` }, svg("rect", pill), text),
  };
}
