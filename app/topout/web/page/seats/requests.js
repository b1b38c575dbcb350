// Asking the app, and keeping the secrets of this phone's seats.

/** @import { Here, Leave, Receipt, Sit, Tap } from "#view" */

const KEY = "seats";
const MOST_KEPT = 20;
const PATIENCE_MS = 6000;
const READ_ONLY = 405;

/** @type {Map<string, string>} By ticket. */
let secrets = stored();

/** @param {string} ticket */
export const secretOf = (ticket) => secrets.get(ticket);

/** @param {Receipt} receipt */
export function keepSeat({ ticket, secret }) {
  /** @type {[string, string][]} */
  const all = [...new Map([...stored(), ...secrets]), [ticket, secret]];
  secrets = new Map(all.slice(-MOST_KEPT));
  try {
    localStorage.setItem(KEY, JSON.stringify([...secrets]));
  } catch {
    // The seat still holds until the page is closed.
  }
}

/**
 * Null if the page has become read-only.
 * @param {Sit | Leave | Here | Tap} request
 * @returns {Promise<Receipt | null>}
 */
export async function ask(request) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
  try {
    const response = await fetch("act", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify(request),
      // Under the page's own policy, some browsers would give "null" as the origin.
      referrerPolicy: "same-origin",
      signal: abort.signal,
    });
    if (response.status === READ_ONLY) return null;
    /** @type {unknown} */
    const receipt = await response.json();
    return /** @type {Receipt} */ (receipt);
  } catch {
    return { outcome: "refused", words: "The GM's app did not answer. Try again.", secret: "", ticket: "" };
  } finally {
    clearTimeout(timer);
  }
}

/** @returns {Map<string, string>} */
function stored() {
  try {
    /** @type {unknown} */
    const pairs = JSON.parse(localStorage.getItem(KEY) ?? "[]");
    return new Map(/** @type {[string, string][]} */ (pairs));
  } catch {
    return new Map();
  }
}
