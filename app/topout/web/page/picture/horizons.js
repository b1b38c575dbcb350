// What lies in the distance, in a box 1,000 wide and high.

import { polygon } from "../dom.js";
import { jitter, noise, range } from "./maths.js";
import { battlements, box, each, oval, painted, pine, spike } from "./paths.js";

/** @import { Child } from "../dom.js" */
/** @import { Light } from "./light.js" */

/** @typedef {(colour: string, haze: number, d: string) => SVGElement} Far It fills a shape, faded by distance. */
/** @typedef {(far: Far, light: Light) => Child} Horizon */

const HAZES = [0.68, 0.48, 0.28];

/**
 * @param {Far} far
 * @param {boolean} areWhite
 */
export const mountains = (far, areWhite) =>
  HAZES.map((haze, layer) => {
    const [level, rise, step] = [690 + layer * 92, 130 - layer * 42, 105 - layer * 22];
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
    return [
      areWhite ? far(["#b9cfea", "#f8fbff", "#a6c2e2"][layer], 0.12, outline) : far("#3f6a80", haze, outline),
      painted("#1c3468", shadedSides.join(""), areWhite ? 0.12 : 0.08),
    ];
  });

/** @param {number} layer */
const rolling = (layer) =>
  `M-200 ${760 + layer * 65}q${150 + layer * 40} -90 ${340 + layer * 70} -20t380 ${-10 - layer * 8}t520 10V1000H-200z`;

/** @type {Horizon} */
export function hills(far, { weather }) {
  const fort =
    box(800, 668, 110, 70) +
    battlements(800, 669, 110, 7) +
    box(782, 636, 28, 100) +
    spike(796, 637, 42, 42) +
    box(900, 648, 28, 90) +
    spike(914, 649, 42, 40);
  return [
    far("#59627a", 0.6, fort),
    HAZES.map((haze, layer) => far(weather === "frost" ? "#d5e4f5" : "#4c8350", haze, rolling(layer))),
  ];
}

/** @type {Horizon} */
export const woods = (far) =>
  HAZES.map((haze, layer) => {
    const level = 760 + layer * 80;
    const trees = each(range(-1, 24), (i) => {
      const [x, height] = [i * 44 + jitter(i, layer) * 16, 90 + noise(i, layer, 1) * 80];
      return noise(i, layer, 2) < 0.4
        ? pine(x, level + 20, 90, height + 40)
        : oval(x, level - height * 0.25, 84, height * 0.8);
    });
    return [far("#2f6b48", haze, trees), far("#2f6b48", haze, box(-100, level - 6, 1200, 300))];
  });

/** @type {Horizon} */
export const town = (far, { lampsAreLit }) =>
  HAZES.map((haze, layer) => {
    const width = 46 + layer * 16;
    const houses = range(-1, 1000 / width).map((i) => ({
      x: i * width,
      y: 730 + layer * 72 + jitter(i, layer) * 24,
      i,
    }));
    const roofs = each(houses, ({ x, y, i }) =>
      noise(i, layer, 1) < 0.14
        ? box(x + 10, y - 70, width - 20, 71) + spike(x + width / 2, y - 69, width - 10, 84)
        : `M${x - 4} ${y + 1}l${width / 2 + 4} ${-width * 0.55}l${width / 2 + 4} ${width * 0.55}z${box(x + width * 0.7, y - width * 0.5, 7, 22)}`,
    );
    const windows = each(houses, ({ x, y, i }) =>
      each(
        range(0, 3).filter((n) => noise(i, layer, n, 3) < 0.45),
        (n) => box(x + width * (0.22 + (n % 2) * 0.4), y + 12 + (n >> 1) * 24, width * 0.13, width * 0.18),
      ),
    );
    return [
      far(
        "#6a6680",
        haze,
        each(houses, ({ x, y }) => box(x, y, width + 1, 400)),
      ),
      far("#7d4f52", haze, roofs),
      lampsAreLit ? painted("#ffcf6b", windows, 1 - haze) : far("#2c3048", haze, windows),
    ];
  });

/** @type {Horizon} */
export function sea(far, { weather }) {
  const swell = weather === "storm" || weather === "wind" ? 16 : 5;
  const crests = each(range(0, 70), (i) => {
    const nearness = noise(i, 1);
    return spike(noise(i, 2) * 1000, 745 + nearness * 240, 24 + nearness * 60, swell * (0.3 + nearness));
  });
  return [
    far("#4c7a62", 0.6, "M760 731q40-40 80-26t50-14q40-6 90 40z"),
    [0.5, 0.32, 0.14].map((haze, layer) => far("#1f6494", haze, box(-100, 730 + layer * layer * 36, 1200, 300))),
    far("#e6f6ff", 0.3, crests),
  ];
}

/** @type {Horizon} */
export const cavern = (far) =>
  HAZES.map((haze, layer) =>
    far(
      "#171526",
      haze,
      box(-100, 930, 1200, 100) +
        each(range(0, 9), (i) => {
          const [x, width] = [i * 115 + jitter(i, layer) * 55, 90 + layer * 24];
          const height = (620 - layer * 170) * (0.4 + noise(i, layer, 1) * 0.6);
          return spike(x, 940, width, height) + spike(x + 8, -200, width * 1.3, -height - 220);
        }),
    ),
  );
