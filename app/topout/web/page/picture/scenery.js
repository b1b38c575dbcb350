// All that is behind the figures: the sky, the weather and the wall. It is drawn as seldom as it can be.

import { byId, fill, set, svg } from "../dom.js";
import { lightOf, tinted } from "./light.js";
import { clamp } from "./maths.js";
import { drawSky } from "./sky.js";
import { TERRAINS } from "./terrains/index.js";
import { drawWall } from "./wall.js";

/** @import { View } from "#view" */
/** @import { Point } from "./maths.js" */
/** @import { Route } from "./route.js" */

export const darkMode = matchMedia("(prefers-color-scheme: dark)");

export class Scenery {
  #wall = svg("g", {});
  #light = lightOf("fair", darkMode.matches);
  /** @type {Point | null} */
  #wallDrawnAt = null;

  constructor() {
    drawSky(TERRAINS.cliff, this.#light);
    fill(byId("rock"), this.#wall);
  }

  /** @param {Pick<View, "terrain" | "weather">} view */
  change({ terrain, weather }) {
    const { roof, trim } = TERRAINS[terrain];
    // Under a roof there is no sky to tint anything, and only the dark makes a difference.
    const indoors = lightOf(weather === "night" ? "night" : "fair", false);
    this.#light = roof ? { ...indoors, weather } : lightOf(weather, darkMode.matches);
    this.#wallDrawnAt = null;
    drawSky(TERRAINS[terrain], this.#light);
    byId("cliff").style.setProperty("--trim", tinted(trim, this.#light.tint));
    set(byId("cliff"), { "data-terrain": terrain, "data-weather": weather });
  }

  /**
   * @param {Route} route
   * @param {Point} camera
   */
  lookFrom(route, camera) {
    const { width, height } = route.screen;
    const drawnAt = this.#wallDrawnAt;
    if (!drawnAt || Math.abs(camera.x - drawnAt.x) > width * 0.4 || Math.abs(camera.y - drawnAt.y) > height * 0.4) {
      const [left, top] = [camera.x - width / 2, camera.y - height / 2];
      fill(this.#wall, drawWall(route, { left, top, right: left + width * 2, bottom: top + height * 2 }, this.#light));
      this.#wallDrawnAt = camera;
    }
    set(this.#wall, { transform: `translate(${-camera.x} ${-camera.y})` });
    // The horizon sinks as the party rises.
    byId("sky").style.transform = `translateY(${clamp(-(camera.y + height) / height, 0, 4) * 4}%)`;
  }
}
