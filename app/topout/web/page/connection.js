// The stream of scenes from the GM's computer. It comes back by itself, and says when it has not.

/** @import { PlayersScene, Seating } from "#view" */

const RETRY_MS = 500;
const RETRY_REFUSED_MS = 3000;
// The server sends something every five seconds. A network that has gone sends no error, only silence.
const SILENCE_MS = 12000;
// A restart or a waking phone is back sooner than this, and is not worth a warning.
const WARN_AFTER_MS = 1200;
const GIVE_ADVICE_AFTER_MS = 30000;

const LOST = "Out of date. Reconnecting…";
const UNREADABLE = "Out of date. The GM's save cannot be read just now.";
const GONE = "Out of date. Ask the GM whether sharing is on, and at this address.";
const REPLACED = "Out of date. The GM has replaced the address: ask for the new one.";
const REFUSED = "Out of date. Ask the GM: sharing may be off, or the address may have changed.";

/**
 * A warning holds until the next scene.
 * @param {(scene: PlayersScene | null) => void} showScene
 * @param {(words: string) => void} showWarning
 * @param {(seating: Seating | null) => void} showSeats
 */
export function connect(showScene, showWarning, showSeats) {
  /** @type {EventSource | undefined} */
  let source;
  /** @type {number | undefined} */
  let reopening;
  /** @type {number | undefined} */
  let warning;
  let isReplaced = false;

  function open() {
    close();
    // A page that nobody can see gives up its place, and so is not counted as watching.
    if (document.hidden) return;
    if (!isReplaced) warnSoon(LOST);
    source = new EventSource("events");
    source.addEventListener("message", (/** @type {MessageEvent<string>} */ event) => {
      forgetWarning();
      isReplaced = false;
      /** @type {unknown} */
      const sent = JSON.parse(event.data);
      showScene(/** @type {PlayersScene | null} */ (sent));
    });
    source.addEventListener("seats", (/** @type {MessageEvent<string>} */ event) => {
      /** @type {unknown} */
      const sent = JSON.parse(event.data);
      showSeats(/** @type {Seating | null} */ (sent));
    });
    source.addEventListener("unreadable", () => {
      forgetWarning();
      warnSoon(UNREADABLE);
    });
    source.addEventListener("replaced", () => {
      isReplaced = true;
      forgetWarning();
      showWarning(REPLACED);
    });
    for (const heard of ["message", "unreadable", "alive"]) source.addEventListener(heard, () => reopenIn(SILENCE_MS));
    source.addEventListener("error", failed);
    reopenIn(SILENCE_MS);
  }

  function close() {
    source?.close();
    clearTimeout(reopening);
  }

  function forgetWarning() {
    clearTimeout(warning);
    warning = undefined;
  }

  function failed() {
    const refused = source?.readyState === EventSource.CLOSED;
    close();
    if (refused && !isReplaced) {
      clearTimeout(warning);
      showWarning(REFUSED);
    }
    reopenIn(refused ? RETRY_REFUSED_MS : RETRY_MS);
  }

  /** @param {string} words */
  function warnSoon(words) {
    warning ??= setTimeout(() => {
      showWarning(words);
      if (words === LOST) warning = setTimeout(showWarning, GIVE_ADVICE_AFTER_MS, GONE);
    }, WARN_AFTER_MS);
  }

  /** @param {number} milliseconds */
  function reopenIn(milliseconds) {
    clearTimeout(reopening);
    reopening = setTimeout(open, milliseconds);
  }

  document.addEventListener("visibilitychange", open);
  addEventListener("online", open);
  open();
}
