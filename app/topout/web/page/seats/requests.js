// Asking the app, and keeping the secrets of this phone's seats.

/** @import { Here, Leave, Receipt, Sit, Tap } from "#view" */

const KEY = "seats";
const MOST_KEPT = 20;
const PATIENCE_MS = 3000;
const TRIES = 3;
const BETWEEN_TRIES_MS = 300;
const READ_ONLY = 405;
const NOT_ANSWERED_YET = 504;
const NO_ANSWER = "The GM's app has not answered, so that may or may not have counted. Look before you tap again.";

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
 * A request whose reply is lost is sent again. The app knows it by its id, and does it only once.
 * Null if the page has become read-only.
 * @param {Omit<Sit, "id"> | Omit<Leave, "id"> | Omit<Here, "id"> | Omit<Tap, "id">} request
 * @returns {Promise<Receipt | null>}
 */
export async function ask(request) {
  // Another Here follows soon anyway.
  const id = request.type === "here" ? "" : crypto.getRandomValues(new Uint32Array(4)).join("-");
  for (let left = id ? TRIES : 1; left; left--) {
    try {
      return await post(JSON.stringify({ ...request, id }));
    } catch {
      await new Promise((resume) => setTimeout(resume, BETWEEN_TRIES_MS));
    }
  }
  return { outcome: "refused", words: NO_ANSWER, secret: "", ticket: "" };
}

/**
 * @param {string} body
 * @returns {Promise<Receipt | null>}
 */
async function post(body) {
  const abort = new AbortController();
  const timer = setTimeout(() => abort.abort(), PATIENCE_MS);
  try {
    const response = await fetch("act", {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body,
      // Under the page's own policy, some browsers would give "null" as the origin.
      referrerPolicy: "same-origin",
      signal: abort.signal,
    });
    if (response.status === READ_ONLY) return null;
    if (response.status === NOT_ANSWERED_YET) throw new Error(response.statusText);
    /** @type {unknown} */
    const receipt = await response.json();
    return /** @type {Receipt} */ (receipt);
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
