// Name tags, each put near its figure where it covers no other. In a crowd, most are initials on the figure itself.

import { classes, colourOf, path, set, svg } from "../dom.js";
import { initialsOf, shortened } from "../words.js";
import { isClear } from "./boxes.js";
import { clamp, range } from "./maths.js";

/** @import { Box } from "./boxes.js" */
/** @import { Figure, Frame } from "./figure.js" */
/** @import { Point, Size } from "./maths.js" */
/** @import { Route } from "./route.js" */

/** @typedef {{ figure: Figure, spot: Box, leader: SVGElement, label: SVGElement }} Tag */

const LONGEST_NAME = 16;

/**
 * `leading` are the ids that are named first and in full. `inSight(frame)` is what the picture shows around there.
 * @param {Route} route
 * @param {Figure[]} figures
 * @param {(number | null | undefined)[]} leading
 * @param {(frame: Frame) => Box} inSight
 */
export function placeTags(route, figures, leading, inSight) {
  const { figure: size, letters } = route;
  const initials = initialsOf(figures.map((figure) => figure.creature));
  const taken = figures.map((figure) => figure.room);
  /** @param {Figure} figure */
  const leads = (figure) => leading.includes(figure.creature.id);

  /**
   * @param {Figure} figure
   * @param {string[]} words
   */
  function beside(figure, words) {
    const box = {
      width: letters.widthOf(words.join(" ").trim(), letters.size) + letters.size,
      height: letters.size * 1.55,
    };
    const picture = inSight(figure.rest);
    const [across, down] = [(picture.width - box.width) / 2, (picture.height - box.height) / 2];
    const isSeen = Math.abs(figure.rest.y - picture.y) < picture.height / 2;
    const spot = spotsNear(route, figure, box, leads(figure))
      .map(({ x, y }) => ({ ...box, x: clamp(x, picture.x - across, picture.x + across), y }))
      .find((one) => (!isSeen || Math.abs(one.y - picture.y) <= down) && isClear(one, taken));
    if (spot) taken.push(spot);
    return spot && { words, spot, font: letters.size };
  }

  /** @param {Figure} figure */
  function onItself({ creature, room }) {
    const [text, font] = [initials.get(creature.id) ?? "", letters.small];
    const [width, height] = [Math.min(room.width - 1, letters.widthOf(text, font) + font * 0.6), font * 1.35];
    return {
      words: [text],
      font,
      spot: { x: room.x, y: room.y + Math.min(size * 0.2, (room.height - height) / 2), width, height },
    };
  }

  // From the top down and from the edge inwards, so that few lines cross.
  const others = figures.filter((one) => !leads(one)).sort((a, b) => a.rest.y - b.rest.y || b.rest.x - a.rest.x);
  return [...figures.filter(leads), ...others].map((figure) => {
    const { creature, rest } = figure;
    const neighbours = figures.filter((other) => Math.abs(other.rest.y - rest.y) < size * 1.3).length;
    const isNamed = leads(figure) || neighbours <= Math.max(4, route.screen.width / (letters.size * 9));
    const inFull = [shortened(creature.name, LONGEST_NAME), rest.floor ? "" : creature.height_in_words];
    const tag = (isNamed && (beside(figure, inFull) ?? beside(figure, inFull.slice(0, 1)))) || onItself(figure);
    return drawTag(route, figure, tag, creature.id === leading[0]);
  });
}

/** @param {Tag} tag */
export function moveTag({ figure, leader, label }) {
  const transform = `translate(${figure.frame.x} ${figure.frame.y})`;
  for (const element of [leader, label]) set(element, { transform });
}

/**
 * The spots to try, the best first. One who leads may have theirs further off, outside a crowd.
 * @param {Route} route
 * @param {Figure} figure
 * @param {Size} box
 * @param {boolean} leads
 * @returns {Point[]}
 */
function spotsNear(route, { rest, room }, box, leads) {
  const size = route.figure;
  const reach = room.width / 2 + size * 0.14 + box.width / 2;
  const air = Math.max(room.x + reach, route.faceAt(rest.y) + size * 0.5 + box.width / 2);
  /** @param {number} x */
  const column = (x) =>
    [0, -1, 1, -2, 2].map((tier) => ({ x, y: Math.min(room.y + tier * box.height * 1.12, -box.height / 2) }));
  /** @param {number} tier */
  const above = (tier) => ({ x: room.x, y: room.y - room.height / 2 - size * 0.1 - box.height * (0.5 + tier * 1.12) });
  const below = { x: room.x, y: room.y + room.height / 2 + box.height * 0.55 };
  const isOnTheEdge = !rest.floor && rest.x > route.faceAt(rest.y) - size * 0.2;
  const closest = isOnTheEdge ? [] : [above(0), ...(rest.floor ? [column(room.x + reach)[0]] : []), below];
  const near = [
    ...column(air).slice(0, 3),
    column(room.x - reach)[0],
    ...column(air),
    above(0),
    below,
    above(1),
    above(2),
  ];
  return [...closest, ...near, ...column(air + size), ...(leads ? range(3, 12).map(above) : [])];
}

/**
 * @param {Route} route
 * @param {Figure} figure
 * @param {{ words: string[], spot: Box, font: number }} tag
 * @param {boolean} hasTurn
 * @returns {Tag}
 */
function drawTag(route, figure, { words: [name, height], spot, font }, hasTurn) {
  const { creature, rest, room } = figure;
  const [x, y] = [spot.x - rest.x, spot.y - rest.y];
  const colour = colourOf(creature.id);
  const pill = {
    x: x - spot.width / 2,
    y: y - spot.height / 2,
    width: spot.width,
    height: spot.height,
    rx: spot.height / 2,
  };
  // The marks keep a right-to-left name from changing places with the height.
  const text = svg(
    "text",
    { x, y: y + font * 0.35, "font-size": font },
    height ? `\u2068${name}\u2069` : name,
    height && svg("tspan", {}, ` ${height}`),
  );
  if (route.letters.widthOf(name, font) > spot.width - 2)
    set(text, { textLength: spot.width - 2, lengthAdjust: "spacingAndGlyphs" });
  return {
    figure,
    spot,
    leader: path(`leader ${colour}`, `M${room.x - rest.x} ${room.y - rest.y}L${x} ${y}`),
    label: svg(
      "g",
      { class: `tag ${colour} ${classes({ active: hasTurn })}`, "data-who": creature.id },
      svg("rect", pill),
      text,
    ),
  };
}
