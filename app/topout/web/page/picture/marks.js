// What is written over the picture and stays on the screen as it scrolls: heights, sections, and the whole route.

import { byId, classes, colourOf, fill, html, path, rem, svg } from "../dom.js";
import { clamp, range } from "./maths.js";
import { shortened } from "../words.js";

/** @import { Figure } from "./figure.js" */
/** @import { Point } from "./maths.js" */
/** @import { Route } from "./route.js" */

const ROUND_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500];

/**
 * `camera` is the top left corner of the picture, in the route's pixels.
 * @param {Route} route
 * @param {Point} camera
 */
export function drawMarks(route, camera) {
  const font = rem() * (route.isNarrow ? 0.72 : 0.8);
  fill(byId("marks"), heightMarks(route, camera, font), sectionLabels(route, camera, font));
}

/**
 * @param {Route} route
 * @param {Point} camera
 * @param {number} font
 */
function heightMarks(route, camera, font) {
  const { wall, scale, screen } = route;
  const step = ROUND_STEPS.find((one) => one * scale > font * 4) ?? 1000;
  let below = Infinity;
  return range(1, Math.floor(wall.top / step)).map((count) => {
    const y = route.at(count * step).y - camera.y;
    if (y < 0 || y > screen.height || below - y < font * 1.5) return null;
    below = y;
    const words = svg(
      "text",
      { class: "height", x: font * 0.75, y: y + font * 0.3, "font-size": font * 0.85 },
      `${count * step}`,
    );
    return [path("tick", `M0 ${y}h${font * 0.5}`), words];
  });
}

/**
 * @param {Route} route
 * @param {Point} camera
 * @param {number} font
 */
function sectionLabels(route, camera, font) {
  let below = Infinity;
  return route.sections.map((section) => {
    const top = Math.max(section.to.y - camera.y, 0);
    const bottom = Math.min(section.from.y - camera.y, route.screen.height);
    const y = (top + bottom) / 2;
    if (bottom < top || y < font * 1.5 || y > route.screen.height - font * 1.5 || below - y < font * 2.5) return null;
    below = y;
    const x = font * 3.1;
    const details = [section.slope, section.target, ...section.conditions].filter(Boolean).join(" · ");
    const room = Math.max(12, Math.floor((route.faceAt(y + camera.y) - camera.x - x) / (font * 0.6)));
    const name = shortened(section.name, room);
    return [
      svg("text", { class: "section-name", x, y: y - font * 0.15, "font-size": font * 1.15 }, name),
      svg(
        "text",
        { class: "section-details", x, y: y + font * (name ? 1.05 : 0.3), "font-size": font * 0.92 },
        details,
      ),
    ];
  });
}

/**
 * For a wall that is higher than the picture: everybody on one line, and who is out of sight.
 * @param {Route} route
 * @param {Point} camera
 * @param {Figure[]} figures
 */
export function drawOverview(route, camera, figures) {
  const { height } = route.screen;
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
  listOutOfSight(
    byId("above"),
    "▲",
    figures.filter(({ frame }) => frame.y < camera.y).sort((a, b) => b.rest.y - a.rest.y),
  );
  listOutOfSight(
    byId("below"),
    "▼",
    figures.filter(({ frame }) => frame.y > camera.y + height).sort((a, b) => a.rest.y - b.rest.y),
  );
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
    html("b", { class: colourOf(creature.id) }, creature.name),
    ` ${creature.height_in_words}`,
    others.length > 0 && ` and ${others.length} more`,
  );
}
