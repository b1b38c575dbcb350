// The replay's controls, at the foot of the screen.

import { fill, html, path, set, svg } from "../dom.js";
import { SPEEDS } from "./playback.js";

/** @import { Moment } from "./evening.js" */
/** @import { Playback } from "./playback.js" */

const ICONS = {
  play: "M7 4v16l13-8z",
  pause: "M6 4h4v16H6zM14 4h4v16h-4z",
  back: "M6 5h2v14H6zM19 5v14L9 12z",
  forward: "M16 5h2v14h-2zM5 5v14l10-7z",
};

/** @param {keyof typeof ICONS} name */
const icon = (name) => svg("svg", { viewBox: "0 0 24 24", "aria-hidden": true }, path("", ICONS[name]));

/** @param {Playback} playback */
export function showBar(playback) {
  const { moments, end, falls } = playback;
  const play = button("Play", "Space", () => playback.playOrPause());
  const back = button("Step back", "←", () => playback.step(-1), icon("back"));
  const forward = button("Step forward", "→", () => playback.step(1), icon("forward"));
  // After the last fall it goes round, so that it always has one to show.
  const nextFall = button("Next fall", "F", () => playback.show(playback.nextFall ?? falls[0]), "Next fall");
  const slider = /** @type {HTMLInputElement} */ (html("input", { type: "range", max: end, "aria-label": "Step" }));
  slider.addEventListener("input", () => playback.step(slider.valueAsNumber - playback.place));
  const speedOptions = SPEEDS.map((speed) => html("option", { value: speed }, `${speed}×`));
  const speeds = menu("Speed", speedOptions, (speed) => (playback.speed = speed));
  const marked = [...moments.keys()].filter((place) => place && (moments[place].isStart || moments[place].fall));
  const landmarks = [...new Set([0, ...marked, end])];
  const landmarkOptions = landmarks.map((place) => html("option", { value: place }, nameOf(moments[place])));
  // It always shows its heading, since choosing the option that is showing would do nothing.
  const heading = html("option", { value: -1, disabled: true }, "Jump to…");
  const jumps = menu("Jump to", [heading, ...landmarkOptions], (place) => playback.show(place));
  const marks = marked.map((place) => {
    const mark = html("span", { class: moments[place].isStart ? "wall-mark" : "fall-mark" });
    mark.style.left = `${(100 * place) / end}%`;
    return mark;
  });
  const track = html("div", { class: "track" }, html("div", { class: "marks" }, marks), slider);
  play.classList.add("play");
  speeds.classList.add("speeds");
  jumps.classList.add("jumps");
  const controls = [back, play, forward, track, jumps, falls.length && nextFall, speeds];
  document.body.prepend(html("nav", { id: "replay", "aria-label": "Replay" }, controls));

  playback.onChange = () => {
    const { place, isPlaying } = playback;
    const label = isPlaying ? "Pause" : "Play";
    // Refilling it at every step would take the icon from under a finger.
    if (!play.firstChild || play.getAttribute("aria-label") !== label) fill(play, icon(isPlaying ? "pause" : "play"));
    set(play, { "aria-label": label, title: `${label} (Space)` });
    slider.value = String(place);
    set(slider, { "aria-valuetext": `${place + 1} of ${end + 1}, round ${moments[place].scene.view.round}` });
    choose(speeds, playback.speed);
    choose(jumps, -1);
  };
}

/** @param {Moment} moment */
const nameOf = ({ isStart, fall, scene: { view } }) =>
  isStart ? `Start of ${view.title}` : fall ? `Round ${view.round}: ${fall}` : "The end";

/**
 * @param {string} label
 * @param {string} key
 * @param {() => void} onClick
 * @param {Node | string} [face]
 */
function button(label, key, onClick, face) {
  const element = html("button", { "aria-label": label, title: `${label} (${key})` }, face);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * @param {string} label
 * @param {HTMLElement[]} options
 * @param {(value: number) => void} onChoice
 */
function menu(label, options, onChoice) {
  const element = /** @type {HTMLSelectElement} */ (html("select", { "aria-label": label, title: label }, options));
  element.addEventListener("change", () => onChoice(Number(element.value)));
  return element;
}

/**
 * @param {HTMLSelectElement} element
 * @param {number} value
 */
function choose(element, value) {
  if (element.value !== String(value)) element.value = String(value);
}
