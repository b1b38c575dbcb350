// What lies behind the cliff, in a box 1,000 wide and high. The style sheet makes it day or night.

import { fill, path, polygon, svg } from "../dom.js";
import { jitter, noise, range } from "./maths.js";

const RIDGES = [
  { level: 690, rise: 120, step: 105 },
  { level: 790, rise: 75, step: 80 },
  { level: 875, rise: 40, step: 62 },
];
const CLOUDS = [
  { x: 640, y: 330, size: 1 },
  { x: 860, y: 470, size: 0.7 },
  { x: 380, y: 190, size: 0.6 },
];

/** @param {Element} element */
export function drawSky(element) {
  const stars = range(0, 110).map((i) =>
    svg("circle", {
      cx: noise(i, 1) * 1000,
      cy: noise(i, 2) ** 1.5 * 620,
      r: 0.5 + noise(i, 3) * 1.2,
      opacity: noise(i, 4),
    }),
  );
  fill(
    element,
    svg("g", { class: "stars" }, stars),
    svg(
      "g",
      { class: "sun" },
      [120, 74, 40].map((r) => svg("circle", { cx: 840, cy: 250, r })),
    ),
    CLOUDS.map(cloud),
    RIDGES.map(ridge),
  );
}

/** @param {(typeof CLOUDS)[number]} cloud */
function cloud({ x, y, size }) {
  const d = "M-110 0a20 20 0 0 1 22-20a34 34 0 0 1 56-20a44 44 0 0 1 80 10a26 26 0 0 1 40 12a18 18 0 0 1 22 18z";
  return svg("path", { class: "cloud", d, transform: `translate(${x} ${y}) scale(${size})` });
}

/**
 * @param {(typeof RIDGES)[number]} ridge
 * @param {number} layer
 */
function ridge({ level, rise, step }, layer) {
  const crest = range(-1, 1000 / step + 1).map((i) => ({
    x: (i + jitter(i, layer, 1) * 0.3) * step,
    y: level - rise * (i % 2 ? 0.45 + noise(i, layer, 2) * 0.55 : noise(i, layer, 2) * 0.3),
  }));
  const shadedSides = crest.slice(1).map((peak, i) => {
    const foot = { x: peak.x - step * 0.25, y: level + rise * 0.5 };
    return peak.y < crest[i].y
      ? polygon([crest[i], peak, { x: peak.x + step * 0.12, y: (peak.y + level) / 2 }, foot])
      : "";
  });
  const outline = polygon([...crest, { x: 1200, y: 1000 }, { x: -200, y: 1000 }]);
  return [path(`ridge${layer}`, outline), path("ridge-shade", shadedSides.join(""))];
}
