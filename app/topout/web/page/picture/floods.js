// Water or fire that rises with a clock. It is in front of the figures, so that those who are under it look it.

import { fill, path, polygon, set, svg } from "../dom.js";
import { range, shifted } from "./maths.js";
import { each } from "./paths.js";

/** @import { ClockView } from "#view" */
/** @import { Point } from "./maths.js" */
/** @import { Route } from "./route.js" */

const FIERY = /fire|flame|blaze|burn|inferno|lava|magma|pyre/i;
// One wave, or three flames, in a figure's units.
const PERIOD = 120;
const CRESTS = {
  water: "q30-14 60 0t60 0",
  fire: "q14-12 10-44q26 22 24 44q8-10 14-26q10 14 12 26q24-22 18-62q34 34 26 62q8-4 10-14q6 8 6 14",
};

/** @param {ClockView[]} clocks */
export const risen = (clocks) => clocks.flatMap(({ name, level }) => (level ? { name, level } : []));

export class Floods {
  #hole = svg("clipPath", { id: "flooded-hole" });
  #waves = svg("g", {});
  element = svg("g", {}, this.#hole, this.#waves);
  /** @type {Map<string, SVGElement>} By the clock's name. */
  #drawn = new Map();
  /** @type {Route | null} */
  #route = null;

  /**
   * @param {Route} route
   * @param {ClockView[]} clocks
   */
  show(route, clocks) {
    const rising = clocks.filter((clock) => clock.level !== null);
    // They are kept for as long as they can be, so that the style sheet slides them to each new level.
    if (route !== this.#route || String(rising.map((clock) => clock.name)) !== String([...this.#drawn.keys()])) {
      this.#route = route;
      this.#drawn = new Map(rising.map(({ name }) => [name, drawFlood(route, FIERY.test(name) ? "fire" : "water")]));
      fill(this.#waves, [...this.#drawn.values()]);
      fill(this.#hole, route.terrain.gap ? path("", holeOf(route)) : null);
      set(this.element, { "clip-path": route.terrain.gap ? "url(#flooded-hole)" : "none" });
    }
    for (const { name, level } of rising) {
      const style = this.#drawn.get(name)?.style;
      style?.setProperty("transform", `translateY(${route.at(level ?? 0).y}px)`);
      style?.setProperty("opacity", level ? "1" : "0");
    }
  }

  /**
   * They are only as wide as the picture, and keep up with it by whole waves.
   * @param {Route} route
   * @param {Point} camera
   */
  lookFrom({ figure }, { x }) {
    const period = (PERIOD * figure) / 100;
    set(this.#waves, { transform: `translate(${Math.floor(x / period - 1) * period} 0)` });
  }
}

/**
 * In a shaft or a pit, they stay between the walls. They still cover any ways, which are drawn on the rock.
 * @param {Route} route
 */
function holeOf({ sections, opposite, summit, figure, lane }) {
  const edge = figure * 0.08;
  const face = sections.flatMap(({ from, to, ways }) => {
    const depth = ways.length ? lane * (ways.length - 0.5) : edge;
    return [shifted(from, -depth, 0), shifted(to, -depth, 0)];
  });
  const [top, right] = [summit.y - figure, opposite + edge];
  const corners = [
    { x: summit.x, y: top },
    { x: right, y: top },
    { x: right, y: edge },
    { x: face[0].x, y: edge },
  ];
  return polygon([...face, ...corners]);
}

/**
 * @param {Route} route
 * @param {keyof CRESTS} kind
 */
function drawFlood({ figure, screen, bounds }, kind) {
  const scale = figure / 100;
  const crests = each(range(0, screen.width / scale / PERIOD + 2), () => CRESTS[kind]);
  const depth = (bounds.height + screen.height) / scale;
  const layers = [0, 1, 2].map((i) => path(`layer${i}`, `M${-i * 43} ${i * i * 14}${crests}V${depth}H${-i * 43}z`));
  return svg("g", { class: `flood ${kind}` }, svg("g", { transform: `scale(${scale})` }, layers));
}
