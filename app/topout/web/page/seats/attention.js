// Telling a player that they are wanted, though they may not be looking at their phone.

import { fill, html } from "../dom.js";

/** @import { SeatView } from "#view" */

/** @type {Record<string, { words: string, buzz: number[] } | undefined>} */
const CALLS = {
  turn: { words: "your turn", buzz: [200] },
  roll: { words: "your roll", buzz: [120, 80, 120] },
  fall: { words: "a fall", buzz: [300, 100, 300, 100, 300] },
};

const announcer = html("p", { id: "seat-call", class: "unseen", role: "alert" });
/** @type {string[]} */
let called = [];
// A browser lets a page buzz only once it has been touched.
let wasTouched = false;
addEventListener("click", () => (wasTouched = true));

/** @param {SeatView[]} seats This phone's. */
export function callAttention(seats) {
  const key = (/** @type {SeatView} */ seat) => `${seat.ticket} ${seat.controls.occasion}`;
  const wanted = seats.filter((seat) => CALLS[seat.controls.occasion]);
  const fresh = wanted.find((seat) => !called.includes(key(seat)));
  called = wanted.map(key);
  if (!announcer.isConnected) document.body.append(announcer);
  if (!wanted.length) fill(announcer);
  const call = fresh && CALLS[fresh.controls.occasion];
  if (!fresh || !call) return;
  fill(announcer, `${fresh.name}: ${call.words}.`);
  // eslint-disable-next-line page/supported-apis -- Safari has only the glow.
  if (wasTouched && "vibrate" in navigator) navigator.vibrate(call.buzz);
}
