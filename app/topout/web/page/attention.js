// A player's turn or fall must reach them wherever they have scrolled to.

import { byId, colourOf, fill } from "./dom.js";
import { last } from "./lists.js";
import { worded } from "./text.js";

/** @import { CreatureView } from "#view" */

const BUZZ_MS = [180, 90, 180];
const MOSTLY = 0.6;
const bar = byId("call");

const watcher = new IntersectionObserver((changes) => (bar.hidden = last(changes).intersectionRatio >= MOSTLY), {
  threshold: MOSTLY,
});
watcher.observe(byId("turn"));
bar.addEventListener("click", () => scrollTo(0, 0));

let hasBeenTouched = false;
addEventListener("click", () => (hasBeenTouched = true));

/**
 * @param {string} words Empty while nothing is wanted of them.
 * @param {CreatureView | undefined} mine
 * @param {boolean} isUrgent
 */
export function callPlayer(words, mine, isUrgent) {
  const isNew = words !== "" && words !== bar.textContent;
  fill(bar, worded(words));
  bar.className = isUrgent ? "falling" : mine ? colourOf(mine.id) : "";
  // A seat has a buzz of its own, and a browser refuses one until its page has been touched.
  const mayBuzz = hasBeenTouched && !document.body.classList.contains("players-act");
  // eslint-disable-next-line page/supported-apis -- Safari has only the bar.
  if (isNew && mayBuzz && "vibrate" in navigator) navigator.vibrate(BUZZ_MS);
}
