// The players' page as a replay. `topout export` puts this, and all that it imports, into one file with the evening.

import { showBar } from "./bar.js";
import { readEvening } from "./evening.js";
import { Playback, SPEEDS } from "./playback.js";

document.body.classList.add("replay");
const playback = new Playback(readEvening());

/** @param {number} by */
const speedUp = (by) => (playback.speed = SPEEDS[SPEEDS.indexOf(playback.speed) + by] ?? playback.speed);

/** @type {Partial<Record<string, () => void>>} As in the terminal's replay. */
const KEYS = {
  " ": () => playback.playOrPause(),
  ArrowRight: () => playback.step(1),
  ArrowLeft: () => playback.step(-1),
  "]": () => playback.skipRound(1),
  "[": () => playback.skipRound(-1),
  f: () => playback.show(playback.nextFall),
  F: () => playback.show(playback.previousFall),
  "+": () => speedUp(1),
  "=": () => speedUp(1),
  "-": () => speedUp(-1),
  Home: () => playback.goTo(0),
  End: () => playback.goTo(playback.end),
};

addEventListener("keydown", (event) => {
  const action = KEYS[event.key];
  // The control that has the focus keeps the keys that work it.
  const owners = event.key === " " ? "select, button, [type=checkbox]" : event.key.length > 1 ? "select" : ":not(*)";
  const isOwned = event.target instanceof Element && event.target.matches(owners);
  // Some keyboards type a bracket with AltGr, which Windows sends as Ctrl and Alt.
  const isTheBrowsers = event.metaKey || event.ctrlKey !== event.altKey;
  if (!action || isOwned || isTheBrowsers) return;
  event.preventDefault();
  action();
});

showBar(playback);
playback.playOrPause();
document.body.classList.add("started");
