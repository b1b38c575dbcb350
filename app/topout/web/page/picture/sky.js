// What lies behind the wall, in a box 1,000 wide and high, and the rain, snow or wind that passes in front of it.

import { byId, fill, svg } from "../dom.js";
import { blended, tinted } from "./light.js";
import { noise, range } from "./maths.js";
import { each, oval, painted } from "./paths.js";

/** @import { View } from "#view" */
/** @import { Light } from "./light.js" */
/** @import { Terrain } from "./terrains/index.js" */

const CLOUD = "M-110 0a20 20 0 0 1 22-20a34 34 0 0 1 56-20a44 44 0 0 1 80 10a26 26 0 0 1 40 12a18 18 0 0 1 22 18z";
const LIGHTNING = "M900 230l-22 60 14 22-34 70 12 30-30 80 8 24-20 90M858 382l-36 30-6 44M870 412l30 44-4 40";
const SOURCES = {
  sun: { colour: "#fffbe8", y: 250 },
  sunset: { colour: "#ffd9a0", y: 590 },
  moon: { colour: "#f3efdc", y: 250 },
};
/** @type {Partial<Record<View["weather"], { count: number, d: string, width: number }>>} */
const PARTICLES = {
  rain: { count: 130, d: "v26", width: 1.2 },
  storm: { count: 220, d: "v40", width: 1.4 },
  frost: { count: 110, d: "v0.1", width: 4 },
  wind: { count: 16, d: "q40-12 80-2t60-8", width: 1.6 },
};

/**
 * @param {Terrain} terrain
 * @param {Light} light
 */
export function drawSky(terrain, light) {
  const [overhead, middle, horizon] = terrain.roof ?? light.sky;
  byId("cliff").style.background = `linear-gradient(${overhead}, ${middle} 45%, ${horizon} 78%)`;
  const air = blended(middle, horizon, 0.4);
  fill(
    byId("sky"),
    !terrain.roof && [stars(light), source(light), light.weather === "storm" && lightning(), clouds(light)],
    terrain.horizon((colour, haze, d) => painted(blended(tinted(colour, light.tint), air, haze), d), light),
  );
  drawWeather(light.weather, terrain);
}

/** @param {Light} light */
const stars = ({ source }) =>
  source === "moon" &&
  painted(
    "#ffffff",
    each(range(0, 110), (i) =>
      oval(noise(i, 1) * 1000, noise(i, 2) ** 1.5 * 620, 1 + noise(i, 3) * 2, 1 + noise(i, 3) * 2),
    ),
    0.7,
  );

/** @param {Light} light */
function source({ source }) {
  if (!source) return null;
  const { colour, y } = SOURCES[source];
  return [
    [240, 148, 80].map((width) => painted(colour, oval(860, y, width, width), width > 80 ? 0.07 : 1)),
    source === "moon" &&
      painted("#c9c6b8", oval(848, 238, 18, 16) + oval(874, 262, 13, 13) + oval(850, 270, 8, 8), 0.6),
  ];
}

const lightning = () =>
  [16, 3].map((width) =>
    svg("path", { d: LIGHTNING, fill: "none", stroke: "#e4ebff", "stroke-width": width, opacity: 2.4 / width }),
  );

/** @param {Light} light */
function clouds({ weather, cloud }) {
  const isOvercast = weather === "rain" || weather === "storm";
  return range(0, isOvercast ? 15 : 4).map((i) => {
    const size = (isOvercast ? 1.3 : 0.55) + noise(i, 5) * 0.6;
    const [x, y] = [((i * 0.382 + 0.68) % 1) * 1000, isOvercast ? 60 + noise(i, 6) * 230 : 150 + noise(i, 6) * 340];
    const stretch = weather === "wind" ? `${size * 2.2} ${size * 0.4}` : size;
    return svg("path", { d: CLOUD, fill: cloud, opacity: 0.65, transform: `translate(${x} ${y}) scale(${stretch})` });
  });
}

/**
 * One drawing, twice over, which the style sheet slides along. It is never painted again, so it costs a TV little.
 * @param {View["weather"]} weather
 * @param {Terrain} terrain
 */
function drawWeather(weather, terrain) {
  const layer = byId("weather");
  const particles = PARTICLES[weather];
  layer.className = `${weather} ${terrain.roof ? "indoors" : terrain.gap ? "overhead" : ""}`;
  if (!particles) return fill(layer);
  const [across, down] = weather === "wind" ? [1000, 0] : [0, 1000];
  const d = each(range(1, particles.count / (terrain.roof ? 8 : 1)), (i) =>
    each(
      [-1, 0, 1],
      (copy) => `M${noise(i, 7) * 1000 + across * copy} ${noise(i, 8) * 1000 + down * copy}${particles.d}`,
    ),
  );
  const viewBox = `0 0 ${1000 + across} ${1000 + down}`;
  fill(
    layer,
    svg(
      "svg",
      { viewBox, preserveAspectRatio: "none" },
      svg("path", { d, "stroke-width": particles.width, "vector-effect": "non-scaling-stroke" }),
    ),
  );
}
