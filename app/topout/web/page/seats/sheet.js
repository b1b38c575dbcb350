// A player's buttons, on a sheet at the foot of the screen, which is in view wherever they have scrolled to.

import { colourOf, fill, html } from "../dom.js";
import { worded } from "../text.js";

/** @import { Button, SeatView } from "#view" */

// The app may answer between the halves of a double tap, and the second half must not take the next step.
const DOUBLE_TAP_MS = 400;
// Nor must a finger that was on its way to one button land on another that has taken its place. The app agrees.
const REACTION_MS = 2000;
const TIME_TO_READ_MS = 5000;
const LEADS = { none: "", round: "", turn: "Your turn", roll: "Your roll", fall: "Quick!" };

export class Sheet {
  /**
   * @param {(seat: SeatView, button: Button, total: string, blank: string) => Promise<string>} tap
   * @param {(seat: SeatView) => void} bringToFront
   */
  constructor(tap, bringToFront) {
    this.tap = tap;
    this.bringToFront = bringToFront;
    /** @type {SeatView | undefined} */
    this.seat = undefined;
    /** @type {Button | undefined} From the list, to be confirmed with the large button. */
    this.chosen = undefined;
    /** @type {"" | "list" | "working"} */
    this.open = "";
    this.shown = "";
    this.holds = 0;
    /** @type {number | undefined} */
    this.forgetting = undefined;
    this.heading = html("div", { class: "sheet-heading" });
    this.drawer = html("div", { class: "drawer" });
    this.buttons = html("div", { class: "buttons" });
    this.toggles = html("div", { class: "toggles" });
    this.trouble = html("p", { class: "trouble", role: "alert" });
    this.blank = field({ maxlength: 200, autocapitalize: "none" });
    this.question = html("span", {});
    this.hint = html("small", {});
    this.blankRow = html("label", { class: "blank" }, this.question, this.blank, this.hint);
    this.total = field({ maxlength: 20, inputmode: "tel", placeholder: "My total", "aria-label": "Your own total" });
    const send = html("button", { "aria-label": "Send your total" }, "Send");
    this.totalRow = html("div", { class: "own-total" }, this.total, send);
    const foot = html("div", { class: "foot" }, this.totalRow, this.toggles);
    this.body = /** @type {HTMLFieldSetElement} */ (html("fieldset", {}, this.blankRow, this.buttons, foot));
    const parts = [this.heading, this.drawer, this.trouble, this.body];
    this.element = html("section", { id: "controls", "aria-label": "Your controls", hidden: "" }, parts);

    send.addEventListener("click", () => this.sendTotal());
    this.total.addEventListener("keydown", ({ key }) => key === "Enter" && this.sendTotal());
    this.blank.addEventListener("keydown", ({ key }) => key === "Enter" && this.main && void this.take(this.main));
    const room = () => document.documentElement.style.setProperty("--sheet", `${this.element.offsetHeight}px`);
    new ResizeObserver(room).observe(this.element);
  }

  get main() {
    return this.chosen ?? this.seat?.controls.main ?? undefined;
  }

  /**
   * @param {SeatView | undefined} seat
   * @param {SeatView[]} own All of this phone's.
   * @param {boolean} isPaused
   */
  show(seat, own, isPaused) {
    const now = JSON.stringify([seat, own.map(({ name }) => name), isPaused]);
    if (now === this.shown) return;
    const isSameSeat = seat?.ticket === this.seat?.ticket;
    const isSameTurn = isSameSeat && seat?.controls.occasion === this.seat?.controls.occasion;
    const chosen = seat?.controls.more.find(({ id, label }) => id === this.chosen?.id && label === this.chosen.label);
    const moved = own.find(({ ticket, version }) => ticket === this.seat?.ticket && version !== this.seat.version);
    if (moved?.overtaken) {
      void this.holdStill(REACTION_MS);
      this.say(moved.overtaken);
    }
    if (moved) this.forgetting ??= setTimeout(() => this.say(""), TIME_TO_READ_MS);
    // A total that was meant for one roll must not wait in the field for the next.
    if (!isSameSeat || seat?.roll_number !== this.seat?.roll_number) this.total.value = "";
    Object.assign(this, { shown: now, seat, chosen: isSameTurn ? chosen : undefined });
    if (!isSameTurn) this.open = "";
    this.element.hidden = !seat;
    if (!seat) return;
    this.element.className = `${colourOf(seat.who)} for-${seat.controls.occasion}`;
    this.showHeading(seat, own, isPaused);
    this.showButtons();
  }

  /**
   * @param {SeatView} seat
   * @param {SeatView[]} own
   * @param {boolean} isPaused
   */
  showHeading(seat, own, isPaused) {
    const { occasion, words, more } = seat.controls;
    /** @param {SeatView} one */
    const tab = (one) =>
      button({ class: colourOf(one.who), "aria-pressed": one === seat }, () => this.bringToFront(one), one.name);
    const idle = isPaused ? "The GM has paused the phones." : more.length ? "" : "Nothing to tap just now.";
    fill(
      this.heading,
      own.length > 1 ? own.map(tab) : html("b", { dir: "auto" }, seat.name),
      LEADS[occasion] && html("strong", {}, LEADS[occasion]),
      html("span", {}, worded(words || (occasion === "none" ? idle : ""))),
    );
  }

  showButtons() {
    if (!this.seat) return;
    const { choices, more, working } = this.seat.controls;
    const { main, chosen } = this;
    /** @param {Button} one */
    const choice = (one) => described(one, "choice", () => (one.question ? this.choose(one) : void this.take(one)));
    fill(this.buttons, main && described(main, "large", () => void this.take(main)), !chosen && choices.map(choice));
    this.totalRow.hidden = !main?.roll;
    this.blankRow.hidden = !main?.question;
    fill(this.question, main?.question);
    fill(this.hint, main?.hint);
    fill(
      this.toggles,
      !chosen && working.length && this.toggle("working", "Why?"),
      chosen ? button({}, () => this.choose(undefined), "Back") : more.length && this.toggle("list", "More…"),
    );
    fill(
      this.drawer,
      this.open === "list" && more.map((one) => described({ ...one, roll: "" }, "choice", () => this.choose(one))),
      this.open === "working" && working.map((line) => html("p", {}, line)),
    );
  }

  /**
   * @param {"list" | "working"} part
   * @param {string} label
   */
  toggle(part, label) {
    const flip = () => {
      this.open = this.open === part ? "" : part;
      this.showButtons();
    };
    return button({ "aria-expanded": this.open === part }, flip, label);
  }

  /** @param {Button | undefined} chosen */
  choose(chosen) {
    Object.assign(this, { chosen, open: "" });
    this.blank.value = "";
    this.say("");
    this.showButtons();
    if (chosen?.question) this.blank.focus();
  }

  sendTotal() {
    if (!this.total.value.trim()) this.say("Type the total that you rolled, or let the app roll.");
    else if (this.main) void this.take(this.main);
  }

  /**
   * A total in the field goes with the large button too, so that the app never rolls over a player's own dice.
   * @param {Button} one
   */
  async take(one) {
    if (!this.seat || this.body.disabled) return;
    const total = one.roll ? this.total.value.trim() : "";
    const answer = this.tap(this.seat, one, total, one.question ? this.blank.value : "");
    void this.holdStill(DOUBLE_TAP_MS, answer);
    const trouble = await answer;
    if (trouble) return this.say(trouble);
    if (one.roll) this.total.value = "";
    this.choose(undefined);
  }

  /**
   * The words stay until the player's next tap, or until a while after the climb moves on.
   * @param {string} words
   */
  say(words) {
    clearTimeout(this.forgetting);
    this.forgetting = undefined;
    fill(this.trouble, words);
  }

  /**
   * @param {number} milliseconds
   * @param {Promise<unknown>} [until]
   */
  async holdStill(milliseconds, until) {
    this.body.disabled = ++this.holds > 0;
    await Promise.all([until, new Promise((resume) => setTimeout(resume, milliseconds))]);
    this.body.disabled = --this.holds > 0;
  }
}

/** @param {Record<string, string | number>} attributes */
const field = (attributes) =>
  /** @type {HTMLInputElement} */ (html("input", { autocomplete: "off", enterkeyhint: "send", ...attributes }));

/**
 * @param {Record<string, string | boolean>} attributes
 * @param {() => void} onClick
 * @param {import("../dom.js").Child[]} children
 */
function button(attributes, onClick, ...children) {
  const element = html("button", attributes, children);
  element.addEventListener("click", onClick);
  return element;
}

/**
 * @param {Button} one
 * @param {string} kind
 * @param {() => void} onClick
 */
function described({ label, roll, odds, cost, risk }, kind, onClick) {
  const facts = [roll, odds, cost].filter(Boolean).map((fact) => html("span", {}, fact));
  const parts = [html("b", {}, worded(label)), " ", html("small", {}, facts), risk && html("em", {}, risk)];
  return button({ class: kind }, onClick, parts);
}
