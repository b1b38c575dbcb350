// What is written over the picture and stays on the screen as it scrolls: heights, sections, and the whole route.

import { byId, classes, colourOf, fill, html, path, svg } from "../dom.js";
import { last } from "../lists.js";
import { isClear } from "./boxes.js";
import { risen } from "./floods.js";
import { between, clamp, mix, range, shifted } from "./maths.js";
import { shortened } from "../words.js";

/** @import { ClockView, RockView } from "#view" */
/** @import { Box } from "./boxes.js" */
/** @import { Lettering } from "./lettering.js" */
/** @import { Figure } from "./figure.js" */
/** @import { Point } from "./maths.js" */
/** @import { Route } from "./route.js" */

const ROUND_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500];

/** @typedef {{ title: string, details: string[] }} Words The details are in lines. */

/**
 * Nobody counts parts of a foot.
 * @param {string} unit
 * @param {number} length
 */
const lengthIn = (unit, length) => `${unit === "ft" ? Math.max(1, Math.floor(length)) : length} ${unit}`;

/**
 * `camera` is the top left corner of the picture, and `taken` what the labels keep off, in the route's pixels.
 * @param {Route} route
 * @param {Point} camera
 * @param {Box[]} taken
 * @param {ClockView[]} clocks
 */
export function drawMarks(route, camera, taken, clocks) {
  const onScreen = taken.map((box) => shifted(box, -camera.x, -camera.y));
  fill(
    byId("marks"),
    heightMarks(route, camera),
    floodLabels(route, camera, onScreen, clocks),
    wayLabels(route, camera, onScreen),
    sectionLabels(route, camera, onScreen),
  );
}

/**
 * @param {Route} route
 * @param {Point} camera
 */
function heightMarks(route, camera) {
  const { wall, scale, screen } = route;
  const font = route.letters.small;
  const step = ROUND_STEPS.find((one) => one * scale > font * 4) ?? 1000;
  let below = Infinity;
  return range(1, Math.floor(wall.top / step)).map((count) => {
    const y = route.at(count * step).y - camera.y;
    if (route.sectionAt(count * step).traverse || y < 0 || y > screen.height || below - y < font * 1.5) return null;
    below = y;
    const words = svg(
      "text",
      { class: "height", x: font * 0.6, y: y + font * 0.35, "font-size": font },
      `${count * step}`,
    );
    return [path("tick", `M0 ${y}h${font * 0.4}`), words];
  });
}

/**
 * Each is level with some part of its section, and is left out if it would be under somebody wherever it went.
 * @param {Route} route
 * @param {Point} camera
 * @param {Box[]} taken
 */
function sectionLabels(route, camera, taken) {
  const { letters, screen } = route;
  const left = gutterOf(route);
  const hasTraverse = route.sections.some((section) => section.traverse);
  return route.sections.map((section) => {
    const top = Math.max(section.to.y - camera.y, letters.size * 1.5);
    const bottom = Math.min(section.from.y - camera.y, screen.height - letters.size * 3);
    const xs = [section.from.x - camera.x, section.to.x - camera.x];
    const isAside = hasTraverse && (Math.max(...xs) < 0 || Math.min(...xs) > screen.width);
    if (bottom < top - 1 || isAside) return null;
    const title = shortened(section.name, Math.max(12, Math.floor(screen.width / letters.size / 1.5)));
    const checks = section.stretches.length > 1 ? [`${section.stretches.length} checks`] : [];
    const rock = section.ways.length ? [] : [section.traverse ? "traverse" : section.slope, ...difficulty(section)];
    const hardMove = section.hard_move ? [`hard move at ${lengthIn(route.wall.unit, section.hard_move)}`] : [];
    const details = inLines(route, [...rock, ...checks, ...hardMove]);
    if (!title && !details.length) return null;
    const spots = [0.5, 0.3, 0.7, 0.1, 0.9].map((share) => ({ x: left, y: mix(top, bottom, share) }));
    const byALevelOne = [-1, 1].map((side) => ({ x: left, y: top + side * route.figure * 1.3 }));
    return label(letters, { title, details }, section.traverse ? [...spots, ...byALevelOne] : spots, taken);
  });
}

/**
 * Each is just over its surface, out in the open.
 * @param {Route} route
 * @param {Point} camera
 * @param {Box[]} taken
 * @param {ClockView[]} clocks
 */
function floodLabels(route, camera, taken, clocks) {
  const { letters, screen, wall } = route;
  return risen(clocks).map(({ name, level }) => {
    const words = { title: shortened(name, 20), details: [`at ${lengthIn(wall.unit, level)}`] };
    const { width, height } = sizeOf(letters, words);
    const y = route.at(level).y - camera.y - height * 0.7;
    const spots = [1, 0.75, 0.5, 0.25].map((share) => ({ x: (screen.width - width - letters.size * 2) * share, y }));
    return label(letters, words, spots, taken);
  });
}

/**
 * The width that the heights take.
 * @param {Route} route
 */
const gutterOf = ({ letters, wall }) => letters.small * (1 + String(Math.floor(wall.top)).length * 0.6);

/** @param {RockView} rock */
const difficulty = ({ skills, target, conditions }) => [skills.join(" or "), target, ...conditions].filter(Boolean);

/**
 * Broken between words, so that a label stays inside the picture.
 * @param {Route} route
 * @param {string[]} details
 */
function inLines(route, details) {
  const { widthOf, small, size } = route.letters;
  const room = route.screen.width - gutterOf(route) - size * 3;
  /** @type {string[]} */
  const lines = [];
  for (const word of details.length ? details.join("\u00a0· ").split(" ") : []) {
    const longer = `${last(lines)} ${word}`;
    if (lines.length && widthOf(longer, small) <= room) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/**
 * Each is on its way, wherever nobody is.
 * @param {Route} route
 * @param {Point} camera
 * @param {Box[]} taken
 */
function wayLabels(route, camera, taken) {
  const { letters, screen } = route;
  return route.sections.map((section) =>
    section.ways.map((way, lane) => {
      const { x, y } = route.laneOffset(section, lane);
      const words = { title: shortened(way.name, 16), details: inLines(route, difficulty(way)) };
      const { width } = sizeOf(letters, words);
      const spots = [0.5, 0.7, 0.3, 0.85, 0.15, 0.6, 0.4, 0.95, 0.05]
        .slice(way.hard_move ? 1 : 0) // Its hard move is marked at the middle.
        .map((share) => shifted(between(section.from, section.to, share), x - camera.x, y - camera.y))
        .filter(
          (spot) =>
            spot.y > letters.size && spot.y < screen.height - letters.size * 3 && spot.x > 0 && spot.x < screen.width,
        )
        .flatMap((spot) =>
          [0.5, 0.2, 0.8].map((side) => ({
            x: clamp(spot.x - width * side, gutterOf(route), screen.width - width),
            y: spot.y,
          })),
        );
      return label(letters, words, spots, taken);
    }),
  );
}

/**
 * @param {Lettering} letters
 * @param {Words} words
 */
const sizeOf = ({ size, small, widthOf }, { title, details }) => ({
  width: Math.max(widthOf(title, size), ...details.map((line) => widthOf(line, small) * 0.95)) + size * 0.8,
  height: (title ? size * 1.15 : 0) + details.length * small * 1.15 + size * 0.4,
});

/**
 * At the first of `spots` that is free, which it then takes. A spot is the middle of its left side.
 * @param {Lettering} letters
 * @param {Words} words
 * @param {Point[]} spots
 * @param {Box[]} taken
 */
function label(letters, { title, details }, spots, taken) {
  const { size, small } = letters;
  const { width, height } = sizeOf(letters, { title, details });
  const spot = spots.map(({ x, y }) => ({ x: x + width / 2, y, width, height })).find((one) => isClear(one, taken));
  if (!spot) return null;
  taken.push(spot);
  return svg(
    "g",
    { class: "label", transform: `translate(${spot.x - width / 2} ${spot.y - height / 2})` },
    svg("rect", { width, height, rx: size * 0.3 }),
    svg("text", { class: "label-title", x: size * 0.4, y: size * 1.08, "font-size": size }, title),
    details.map((line, i) => {
      const y = height - size * 0.42 - (details.length - 1 - i) * small * 1.15;
      return svg("text", { x: size * 0.4, y, "font-size": small }, line);
    }),
  );
}

/**
 * For a wall that is higher than the picture: everybody on one line, and who is out of sight.
 * @param {Route} route
 * @param {Point} camera
 * @param {Figure[]} figures
 * @param {number | null} active The id of whoever has the turn, who is named before anybody nearer.
 */
export function drawOverview(route, camera, figures, active) {
  const { width, height } = route.screen;
  /** @param {number} y */
  const share = (y) => clamp(y / Math.min(route.summit.y, -1), 0, 1);
  /**
   * @param {string} className
   * @param {number} bottom
   */
  const placed = (className, bottom, top = bottom) => {
    const mark = html("i", { class: className });
    mark.style.bottom = `${share(bottom) * 100}%`;
    mark.style.top = `${100 - share(top) * 100}%`;
    return mark;
  };
  const ledges = route.footholds.map((foothold) => placed("foothold", route.at(foothold).y));
  const dots = figures.map(({ creature, frame }) => placed(`dot ${colourOf(creature.id)}`, frame.y + route.figure / 2));
  byId("overview").className = classes({ needed: camera.y > route.summit.y || camera.y + height < 0 });
  fill(byId("overview"), placed("window", camera.y + height, camera.y), ledges, dots);
  /** @param {Figure} figure */
  const remoteness = ({ creature, rest }) => (creature.id === active ? 0 : Math.abs(rest.y - camera.y - height / 2));
  const inOrder = [...figures].sort((a, b) => remoteness(a) - remoteness(b));
  /** @param {Figure} figure */
  const arrowTo = ({ frame: { x, y } }) =>
    y < camera.y ? "▲" : y > camera.y + height ? "▼" : x < camera.x ? "◀" : x > camera.x + width ? "▶" : "";
  for (const [id, arrows] of [
    ["above", "▲▶"],
    ["below", "▼◀"],
  ]) {
    const unseen = inOrder.filter((figure) => arrowTo(figure) && arrows.includes(arrowTo(figure)));
    listOutOfSight(byId(id), unseen.length ? arrowTo(unseen[0]) : "", unseen);
  }
}

/**
 * @param {Element} element
 * @param {string} arrow
 * @param {Figure[]} figures
 */
function listOutOfSight(element, arrow, [nearest, ...others]) {
  if (!nearest) return fill(element);
  const { creature } = nearest;
  fill(
    element,
    `${arrow} `,
    html("b", { class: colourOf(creature.id), dir: "auto" }, creature.name),
    ` ${creature.height_in_words}`,
    others.length > 0 && ` and ${others.length} more`,
  );
}
