// The players' page. It is sent scenes that are already in words, and only lays them out.

import { connect } from "./connection.js";
import { byId, fill, html } from "./dom.js";
import { fitParty, showEntries, showHeader, showParty } from "./panels.js";
import { Picture } from "./picture/picture.js";
import { showSeats } from "./seats/seats.js";
import { showTurn, showWaiting, turnInWords } from "./turn.js";

/** @import { Entry, PlayersScene } from "#view" */

const picture = new Picture(byId("cliff"));
const picker = /** @type {HTMLSelectElement} */ (byId("character"));
/** @type {PlayersScene | null} */
let shown = null;
let chosenName = storedName();

/** @param {PlayersScene | null} scene */
function showScene(scene) {
  const before = shown;
  shown = scene;
  document.body.classList.toggle("waiting", !scene);
  if (!scene) return showWaiting();
  const news = before ? newsSince(before, scene) : [];
  offerCharacters(scene);
  showHeader(scene.view);
  showEntries(scene.entries);
  showForPlayer(scene, news);
  announce([...news.map((entry) => entry.sentence), turnInWords(scene)].join(" "));
}

/**
 * @param {PlayersScene} scene
 * @param {Entry[]} news
 */
function showForPlayer(scene, news) {
  const mine = climbers(scene).find((climber) => climber.name === chosenName);
  showTurn(scene, mine);
  showParty(scene, mine);
  picture.show(scene, mine, news);
}

/**
 * @param {PlayersScene} before
 * @param {PlayersScene} scene
 */
function newsSince(before, scene) {
  if (same([before.news, before.entries], [scene.news, scene.entries])) return [];
  // A step that stopped for an answer tells its beginning again.
  return before.asked ? scene.news.filter((entry, i) => !same(entry, before.news[i])) : scene.news;
}

/**
 * @template T
 * @param {T} a
 * @param {T} b
 */
const same = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {PlayersScene} scene */
const climbers = (scene) => scene.view.creatures.filter((creature) => !creature.is_foe);

/** @param {string} words */
function announce(words) {
  if (byId("announcer").textContent !== words) fill(byId("announcer"), words);
}

/** @param {PlayersScene} scene */
function offerCharacters(scene) {
  const names = climbers(scene).map((climber) => climber.name);
  const offered = [...picker.options].slice(1).map((option) => option.value);
  // Refilling the list would close it under a player's finger.
  if (same(names, offered)) return;
  fill(
    picker,
    html("option", { value: "" }, "I play…"),
    names.map((name) => html("option", { value: name }, name)),
  );
  picker.value = names.includes(chosenName) ? chosenName : "";
}

// The choice is kept by name, which lasts from wall to wall. A browser may refuse to keep anything.
function storedName() {
  try {
    return localStorage.getItem("character") ?? "";
  } catch {
    return "";
  }
}

picker.addEventListener("change", () => {
  chosenName = picker.value;
  if (shown) showForPlayer(shown, []);
  try {
    localStorage.setItem("character", chosenName);
  } catch {
    // It still holds until the page is closed.
  }
});

addEventListener("resize", fitParty);
showWaiting();
connect(
  showScene,
  (warning) => {
    if (byId("connection").textContent !== warning) fill(byId("connection"), warning);
    document.body.classList.toggle("out-of-date", warning !== "");
  },
  showSeats,
);
// Without this, too-old.js says that the browser cannot show the page.
document.body.classList.add("started");
