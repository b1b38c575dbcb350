// Where the replay is, and when it moves on.

import { findLast } from "../lists.js";
import { picture, showScene } from "../scenes.js";

/** @import { Moment } from "./evening.js" */

export const SPEEDS = [0.5, 1, 2, 4];
const [LEAST_MS, MS_FOR_A_LETTER, MS_FOR_A_HEADLINE, MOST_MS] = [1000, 30, 1200, 12000];
const MS_BETWEEN_WALLS = 2000;
const LOOK_AGAIN_MS = 50;

export class Playback {
  place = 0;
  isPlaying = false;
  onChange = () => {};
  /** @type {number | undefined} */
  #timer;

  /** @param {Moment[]} moments */
  constructor(moments) {
    this.moments = moments;
    this.end = moments.length - 1;
    this.falls = moments.flatMap(({ fall }, place) => (fall ? [place] : []));
    showScene(moments[0].scene);
  }

  get speed() {
    return picture.speed;
  }

  set speed(speed) {
    picture.speed = speed;
    this.#goOn();
  }

  /** From the end, it starts again. */
  playOrPause() {
    if (!this.isPlaying && this.place === this.end) this.goTo(0);
    this.isPlaying = !this.isPlaying;
    this.#goOn();
  }

  /** @param {number} by */
  step(by) {
    this.isPlaying = false;
    this.goTo(this.place + by);
  }

  /**
   * Only the next moment is acted out. Any other is shown as it ended.
   * @param {number} wanted
   */
  goTo(wanted) {
    const place = Math.max(0, Math.min(this.end, wanted));
    const { scene, news, isStart } = this.moments[place];
    const isNext = place === this.place + 1 && !isStart;
    if (place !== this.place) {
      if (!isNext) picture.forget();
      showScene(scene, isNext ? news : []);
    }
    this.place = place;
    this.#goOn();
  }

  /**
   * Acts out what happened at a place, from where everybody was before it.
   * @param {number | undefined} place
   */
  show(place) {
    if (place === undefined) return;
    if (!this.moments[place].isStart) this.goTo(place - 1);
    this.goTo(place);
  }

  get nextFall() {
    return this.falls.find((place) => place > this.place);
  }

  get previousFall() {
    return findLast(this.falls, (place) => place < this.place);
  }

  /** @param {1 | -1} direction */
  skipRound(direction) {
    const { moments } = this;
    /** @param {number} place */
    const roundAt = (place) => moments[place].scene.view.round;
    /** @param {number} place */
    const isFirst = (place) => moments[place].isStart || roundAt(place) !== roundAt(place - 1);
    let place = this.place + direction;
    while (place > 0 && place < this.end && !isFirst(place)) place += direction;
    this.goTo(place);
  }

  #goOn() {
    clearTimeout(this.#timer);
    if (this.place === this.end) this.isPlaying = false;
    if (this.isPlaying) this.#timer = setTimeout(() => this.#advance(), this.#timeToRead() / this.speed);
    this.onChange();
  }

  /** A fall is seen to its end, and nothing goes by while the page is hidden. */
  #advance() {
    if (picture.isActing || document.hidden) this.#timer = setTimeout(() => this.#advance(), LOOK_AGAIN_MS);
    else this.goTo(this.place + 1);
  }

  #timeToRead() {
    const { scene, news, isStart } = this.moments[this.place];
    const told = news.length || isStart ? scene.card.news : [];
    const letters = told.reduce((sum, entry) => sum + entry.sentence.length, 0);
    const headline = news.some((entry) => entry.headline) ? MS_FOR_A_HEADLINE : 0;
    const rest = this.moments[this.place + 1].isStart ? MS_BETWEEN_WALLS : 0;
    return Math.min(MOST_MS, LEAST_MS + letters * MS_FOR_A_LETTER + headline) + rest;
  }
}
