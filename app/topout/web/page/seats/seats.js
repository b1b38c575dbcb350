// The seats, when the GM lets the players act.

/** @import { Seating } from "#view" */

/** @param {Seating | null} seating */
export function showSeats(seating) {
  document.body.classList.toggle("players-act", seating !== null);
}
