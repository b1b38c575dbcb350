// How large the picture's words are.

import { rem } from "../dom.js";

const SMALLEST_PIXELS = 12;
const ruler = document.createElement("canvas").getContext("2d");

/** @typedef {ReturnType<typeof lettering>} Lettering */

/** @param {boolean} isNarrow */
export function lettering(isNarrow) {
  const size = Math.max(SMALLEST_PIXELS + 1, rem() * (isNarrow ? 0.8 : 0.9));
  const family = getComputedStyle(document.body).fontFamily;
  return {
    size,
    small: Math.max(SMALLEST_PIXELS, size * 0.85),
    /**
     * In bold. A browser that refuses a canvas gets a generous guess.
     * @param {string} text
     * @param {number} fontSize
     */
    widthOf: (text, fontSize) => {
      if (!ruler) return text.length * fontSize * 0.7;
      ruler.font = `700 ${fontSize}px ${family}`;
      return ruler.measureText(text).width;
    },
  };
}
