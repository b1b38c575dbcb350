// The seats, when the GM lets the players act: taking one, staying in touch, and which of this phone's is in front.

import { byId, colourOf, fill, html } from "../dom.js";
import { callAttention } from "./attention.js";
import { ask, keepSeat, secretOf } from "./requests.js";
import { Sheet } from "./sheet.js";

/** @import { Button, Leave, Seating, SeatView, Sit } from "#view" */

// The app takes a silence of eight seconds for a phone that has gone to sleep.
const HERE_EVERY_MS = 3000;
const URGENCY = ["none", "round", "turn", "roll", "fall"];

/** @type {Seating | null} */
let seating = null;
/** @type {number | undefined} The climber whose buttons are shown. */
let front;
/** @type {(who: number | null) => void} */
let playAs = () => {};

const sheet = new Sheet(tap, (seat) => showFront(seat));
const opener = html("button", { id: "seat-opener", "aria-expanded": false, "aria-controls": "seat-list", hidden: "" });
const list = html("ul", {});
const trouble = html("p", { class: "trouble", role: "alert" });
const chooser = html("section", { id: "seat-list", "aria-label": "Seats", hidden: "" }, list, trouble);

/** @param {(who: number | null) => void} play It makes a climber this page's own. */
export function offerSeats(play) {
  playAs = play;
  byId("character").before(opener);
  document.querySelector("header")?.after(chooser);
  document.body.append(sheet.element);
  opener.addEventListener("click", () => openChooser(opener.getAttribute("aria-expanded") !== "true"));
  setInterval(sayHere, HERE_EVERY_MS);
  document.addEventListener("visibilitychange", sayHere);
}

/** @param {Seating | null} latest */
export function showSeats(latest) {
  const before = mine();
  seating = latest;
  document.body.classList.toggle("players-act", seating !== null);
  opener.hidden = !seating?.seats.length;
  if (opener.hidden) openChooser(false);
  const own = mine();
  if (own.length > before.length) sayHere();
  fill(opener, own.length ? "Seats" : "Take a seat");
  opener.classList.toggle("inviting", !own.length);
  showChooser();
  showFront(mostUrgent(own));
  callAttention(own);
}

const mine = () => seating?.seats.filter((seat) => secretOf(seat.ticket)) ?? [];

/** @param {SeatView[]} own */
function mostUrgent(own) {
  /** @param {SeatView} seat */
  const rank = ({ who, controls }) =>
    4 * URGENCY.indexOf(controls.occasion) + (controls.main ? 2 : 0) + (who === front ? 1 : 0);
  return [...own].sort((a, b) => rank(b) - rank(a))[0];
}

/** @param {SeatView | undefined} seat */
function showFront(seat) {
  if (seat?.who !== front) playAs(seat?.who ?? null);
  front = seat?.who;
  document.body.classList.toggle("seated", seat !== undefined);
  sheet.show(seat, mine(), seating?.is_paused ?? false);
}

/** @param {boolean} isOpen */
function openChooser(isOpen) {
  chooser.hidden = !isOpen;
  opener.setAttribute("aria-expanded", String(isOpen));
  fill(trouble);
}

function showChooser() {
  const seats = seating?.seats ?? [];
  const now = JSON.stringify(seats.map(({ who, name, ticket }) => [who, name, ticket, !!secretOf(ticket)]));
  // Refilling the list would take a button from under a finger.
  if (now !== list.dataset.seats) fill(list, seats.map(seatRow));
  list.dataset.seats = now;
}

/** @param {SeatView} seat */
function seatRow({ who, name, ticket }) {
  const secret = secretOf(ticket);
  const verb = secret ? "Leave" : "Play";
  const button = html("button", { "aria-label": `${verb} ${name}`, class: secret ? "" : "inviting" }, verb);
  button.addEventListener("click", () => void change(secret ? { type: "leave", secret } : { type: "sit", who, name }));
  const offer = ticket && !secret ? html("span", {}, "Taken") : button;
  return html("li", { class: colourOf(who) }, html("b", { dir: "auto" }, name), offer);
}

/** @param {Omit<Sit, "id"> | Omit<Leave, "id">} request */
async function change(request) {
  const receipt = await send(request);
  if (receipt?.secret) {
    keepSeat(receipt);
    openChooser(false);
    showSeats(seating);
  }
  fill(trouble, receipt?.words);
}

/**
 * Resolves to why nothing came of it, if nothing did.
 * @param {SeatView} seat
 * @param {Button} button
 * @param {string} total
 * @param {string} blank
 */
async function tap({ ticket, version }, button, total, blank) {
  const secret = secretOf(ticket) ?? "";
  const receipt = await send({ type: "tap", secret, version, button: button.id, total, blank });
  return receipt?.words ?? "";
}

function sayHere() {
  const secrets = mine().map((seat) => secretOf(seat.ticket) ?? "");
  if (secrets.length && !document.hidden) void send({ type: "here", secrets });
}

/** @param {Parameters<typeof ask>[0]} request */
async function send(request) {
  const receipt = await ask(request);
  if (!receipt) showSeats(null);
  return receipt;
}
