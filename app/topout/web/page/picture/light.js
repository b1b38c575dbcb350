// The light of each weather. Scenery is given in its daylight colours, and takes its tint from here.

import { mix } from "./maths.js";

/** @import { View } from "#view" */

/**
 * @typedef {object} Light
 * @property {View["weather"]} weather
 * @property {string[]} sky From overhead down to the horizon.
 * @property {string} tint What white looks like.
 * @property {string} cloud
 * @property {"sun" | "sunset" | "moon"} [source]
 * @property {boolean} [lampsAreLit]
 */

/** @type {Record<View["weather"], Omit<Light, "weather">>} */
const LIGHTS = {
  fair: { sky: ["#5fa8e0", "#b5daf0", "#fdeccb"], tint: "#ffffff", cloud: "#ffffff", source: "sun" },
  wind: { sky: ["#4a86b8", "#a3c3d4", "#e6e4d0"], tint: "#f0f2f0", cloud: "#f2f5f7" },
  frost: { sky: ["#86add6", "#cfdfef", "#f7ecec"], tint: "#dfeaff", cloud: "#ffffff", source: "sun" },
  rain: { sky: ["#5b6b7e", "#8d9dab", "#bcc6cb"], tint: "#b6c2ce", cloud: "#566475", lampsAreLit: true },
  storm: { sky: ["#161a28", "#353e52", "#687380"], tint: "#8490aa", cloud: "#1b2030", lampsAreLit: true },
  night: {
    sky: ["#070d22", "#17244a", "#414a7a"],
    tint: "#6b7aae",
    cloud: "#27345e",
    source: "moon",
    lampsAreLit: true,
  },
};
/** @type {Omit<Light, "weather">} */
const EVENING = {
  sky: ["#171f4a", "#5d4577", "#e8925e"],
  tint: "#bfa2b0",
  cloud: "#8a5c82",
  source: "sunset",
  lampsAreLit: true,
};

/**
 * In dark mode it is evening, so that the picture does not glare.
 * @param {View["weather"]} weather
 * @param {boolean} isDarkMode
 * @returns {Light}
 */
export function lightOf(weather, isDarkMode) {
  const light = { ...LIGHTS[weather], weather };
  if (!isDarkMode || weather === "night" || weather === "storm") return light;
  if (weather === "fair" || weather === "wind") return { ...EVENING, weather };
  const [cloud, ...sky] = [light.cloud, ...light.sky].map((colour) => tinted(colour, "#5c6080"));
  return { weather, sky, cloud, tint: tinted(light.tint, "#b0b0c8"), lampsAreLit: true };
}

/**
 * @param {string} first Each colour is "#rrggbb".
 * @param {string} second
 * @param {(first: number, second: number) => number} combine
 */
function byChannel(first, second, combine) {
  const channels = [1, 3, 5].map((at) => {
    const [a, b] = [first, second].map((colour) => parseInt(colour.slice(at, at + 2), 16));
    return Math.round(combine(a, b)).toString(16).padStart(2, "0");
  });
  return `#${channels.join("")}`;
}

/**
 * @param {string} colour
 * @param {string} tint
 */
export const tinted = (colour, tint) => byChannel(colour, tint, (a, b) => (a * b) / 255);

/**
 * @param {string} from
 * @param {string} to
 * @param {number} share
 */
export const blended = (from, to, share) => byChannel(from, to, (a, b) => mix(a, b, share));
