// The picture: it keeps a figure for each creature, plays the news, and follows the action.

import { byId, fill, rem, set, svg } from "../dom.js";
import { whoseTurn } from "../turn.js";
import { placeBanner, showBanner } from "./banner.js";
import { approach, framing, isWithTheParty } from "./camera.js";
import { effectsIn } from "./effects.js";
import { Figure } from "./figure.js";
import { Floods } from "./floods.js";
import { drawGear, drawRope } from "./gear.js";
import { drawMarks, drawOverview } from "./marks.js";
import { movesFor } from "./moves.js";
import { onTheBackOf, placesOf } from "./places.js";
import { Route } from "./route.js";
import { Scenery, darkMode } from "./scenery.js";
import { moveTag, placeTags } from "./tags.js";

/** @import { CreatureView, Entry, PlayersScene, View, WallView } from "#view" */
/** @import { Box } from "./boxes.js" */
/** @import { Frame, Move } from "./figure.js" */
/** @import { Point } from "./maths.js" */
/** @import { Tag } from "./tags.js" */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
// The camera follows whoever is doing the earliest of these, and otherwise whoever has the turn.
/** @type {Move["name"][]} */
const EYE_CATCHING = ["fall", "land", "caught", "hurt", "climb", "slip"];
const CROWD = 10;

export class Picture {
  /** How fast the figures and the camera move. */
  speed = 1;
  /** @type {Map<number | null | undefined, Figure>} */
  #figures = new Map();
  #scenery = new Scenery();
  #floods = new Floods();
  #layers = {
    rope: svg("g", {}),
    gear: svg("g", {}),
    leaders: svg("g", {}),
    bodies: svg("g", {}),
    floods: this.#floods.element,
    labels: svg("g", {}),
    effects: svg("g", {}),
  };
  #people = svg("g", {}, Object.values(this.#layers));
  /** @type {Tag[]} */
  #tags = [];
  /** @type {number[]} The ids of those whom the banner is about. */
  #announced = [];
  #screen = { width: 0, height: 0 };
  /** @type {{ scene: PlayersScene, mine: CreatureView | undefined } | null} */
  #shown = null;
  /** @type {{ key: string, route: Route } | null} */
  #laidOut = null;
  /** @type {Point | null} */
  #camera = null;
  #lastDrawn = 0;
  /** The time by which the figures move, in milliseconds. */
  #time = 0;
  #nextFrame = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    fill(byId("figures"), this.#people);
    new ResizeObserver(([{ contentRect }]) => {
      this.#screen = { width: contentRect.width, height: contentRect.height };
      this.#showAgain();
    }).observe(element);
    darkMode.addEventListener("change", () => this.#showAgain());
  }

  /** A figure is still doing what the news told of. */
  get isActing() {
    return [...this.#figures.values()].some((figure) => figure.doing);
  }

  /** The next scene does not follow from the last, so nothing is to move from where it was. */
  forget() {
    this.#figures = new Map();
    this.#camera = null;
    this.#announced = showBanner([]);
    fill(this.#layers.effects);
  }

  /** Returns by how much the figures' time has moved on. */
  #tick() {
    const now = performance.now();
    const elapsed = (now - this.#lastDrawn) * this.speed;
    this.#lastDrawn = now;
    this.#time += elapsed;
    return elapsed;
  }

  #showAgain() {
    if (this.#shown) this.show(this.#shown.scene, this.#shown.mine, []);
  }

  /**
   * `news` are the entries to act out.
   * @param {PlayersScene} scene
   * @param {CreatureView | undefined} mine
   * @param {Entry[]} news
   */
  show(scene, mine, news) {
    this.#shown = { scene, mine };
    if (!this.#screen.height) return;
    const { view } = scene;
    const routeBefore = this.#laidOut?.route;
    const route = this.#layOut(view);
    // On a new route, nothing can move on from where it was.
    const animated = route === routeBefore && !reducedMotion.matches;
    const effects = effectsIn(this.#layers.effects, route.figure);
    const known = this.#figures;
    this.#figures = new Map();
    for (const place of placesOf(route, scene)) {
      const { creature, rest } = place;
      const old = known.get(creature.id);
      const [before, restedAt] = [old?.creature, old?.rest];
      const figure = old ?? new Figure(place);
      this.#figures.set(creature.id, figure);
      figure.become(place, creature.id === whoseTurn(scene), scene.falling.includes(creature.id));
      const moves = animated ? movesFor(figure, before, news, route, effects) : [];
      // One to whom nothing new has happened finishes what they were doing.
      if (!animated || moves.length > 1 || JSON.stringify(rest) !== JSON.stringify(restedAt)) figure.play(moves);
    }
    const figures = [...this.#figures.values()];
    /** @param {Figure} figure */
    const depth = ({ creature }) => (creature.carried_by !== null ? 0 : creature.id === whoseTurn(scene) ? 2 : 1);
    fill(
      this.#layers.bodies,
      [...figures].sort((a, b) => depth(a) - depth(b)).map((figure) => figure.element),
    );
    fill(this.#layers.rope, drawRope(route, view.rope));
    this.#floods.show(route, view.clocks);
    const leading = [whoseTurn(scene), mine?.id];
    const inTheNews = scene.news.flatMap((entry) => entry.who ?? []);
    const focus = this.#focus(route, [...scene.falling, ...leading, ...inTheNews, view.selected]);
    this.#tag(route, figures, leading, focus);
    if (news.length || scene.taken_back.length) this.#announced = showBanner(news);
    placeBanner(this.#inSight(route, focus), this.#roomOf(this.#announced), [
      ...this.#roomOf(),
      ...figures.map((figure) => figure.path),
    ]);
    set(this.element, { "aria-label": described(view.wall) });
    cancelAnimationFrame(this.#nextFrame);
    this.#tick();
    this.#draw(route, focus);
    this.#mark(route);
  }

  /**
   * The same route as before, unless the scenery or the screen has changed.
   * @param {View} view
   */
  #layOut({ wall, goal, terrain, weather, creatures }) {
    const isCrowd = creatures.length > CROWD;
    const key = JSON.stringify([wall, goal, terrain, weather, darkMode.matches, this.#screen, isCrowd]);
    if (key === this.#laidOut?.key) return this.#laidOut.route;
    const route = new Route({ wall, goal, terrain }, this.#screen, isCrowd);
    this.#laidOut = { key, route };
    this.#scenery.change({ terrain, weather });
    this.#camera = null;
    return route;
  }

  /**
   * @param {Route} route
   * @param {Figure[]} figures
   * @param {(number | null | undefined)[]} leading
   * @param {Point} focus
   */
  #tag(route, figures, leading, focus) {
    // A high wall has the line of the whole route at its right.
    const isHigh = route.bounds.height > this.#screen.height * 0.85;
    const around = this.#inSight(route, focus);
    /** @param {Frame} rest */
    const isNear = ({ x, y }) => Math.abs(y - focus.y) < around.height && Math.abs(x - around.x) < around.width / 2;
    const [left, right] = [4, isHigh ? rem() * 1.6 : 4];
    /** @param {Frame} rest */
    const withoutMargins = (rest) => {
      const picture = isNear(rest) ? around : this.#inSight(route, rest);
      return { ...picture, x: picture.x + (left - right) / 2, width: picture.width - left - right };
    };
    this.#tags = placeTags(route, figures, leading, withoutMargins);
    fill(
      this.#layers.leaders,
      this.#tags.map((tag) => tag.leader),
    );
    fill(
      this.#layers.labels,
      this.#tags.map((tag) => tag.label),
    );
  }

  /**
   * Where the first of these rests that the camera may turn to, or else the first climber.
   * @param {Route} route
   * @param {(number | null | undefined)[]} ids
   * @returns {Point}
   */
  #focus(route, ids) {
    const figures = [...this.#figures.values()];
    const wanted = [...ids.flatMap((id) => this.#figures.get(id) ?? []), ...figures];
    return wanted.find((figure) => isWithTheParty(route, figure, figures))?.rest ?? { x: 0, y: 0 };
  }

  /**
   * What the picture shows once the camera has settled on `focus`.
   * @param {Route} route
   * @param {Point} focus
   * @returns {Box}
   */
  #inSight(route, focus) {
    const { width, height } = this.#screen;
    const { x, y } = framing(
      route,
      [...this.#figures.values()].map((figure) => figure.rest),
      focus,
    );
    return { x: x + width / 2, y: y + height / 2, width, height };
  }

  /**
   * What these figures and their tags take up, or else what all do.
   * @param {number[]} [ids]
   */
  #roomOf(ids) {
    return this.#tags
      .filter(({ figure }) => !ids || ids.includes(figure.creature.id))
      .flatMap(({ figure, spot }) => [figure.room, spot]);
  }

  /**
   * @param {Route} route
   * @param {Point} focus
   */
  #draw(route, focus) {
    const figures = [...this.#figures.values()];
    const elapsed = this.#tick();
    for (const figure of figures) figure.advance(this.#time);
    for (const figure of figures) {
      const carrier = this.#figures.get(figure.creature.carried_by);
      if (carrier?.doing) figure.frame = onTheBackOf(carrier.frame, route.figure);
      figure.draw(route.figure);
    }
    this.#tags.forEach(moveTag);
    fill(this.#layers.gear, drawGear(route, figures));

    const busy = EYE_CATCHING.flatMap((name) => figures.filter((figure) => figure.doing === name)).find((figure) =>
      isWithTheParty(route, figure, figures),
    );
    const goal = framing(
      route,
      figures.map((figure) => figure.rest),
      busy?.frame ?? focus,
    );
    const camera = this.#camera && !reducedMotion.matches ? approach(this.#camera, goal, elapsed) : goal;
    this.#lookFrom(route, camera);
    drawOverview(route, camera, figures, this.#shown && whoseTurn(this.#shown.scene));
    const isMoving = camera !== goal || this.isActing;
    this.element.classList.toggle("moving", isMoving);
    if (isMoving) this.#nextFrame = requestAnimationFrame(() => this.#draw(route, focus));
  }

  /**
   * @param {Route} route
   * @param {Point} camera
   */
  #lookFrom(route, camera) {
    const isStill = camera.x === this.#camera?.x && camera.y === this.#camera?.y;
    this.#camera = camera;
    if (isStill) return;
    this.#scenery.lookFrom(route, camera);
    this.#floods.lookFrom(route, camera);
    set(this.#people, { transform: `translate(${-camera.x} ${-camera.y})` });
    this.#mark(route);
  }

  /** @param {Route} route */
  #mark(route) {
    if (this.#camera && this.#shown) drawMarks(route, this.#camera, this.#roomOf(), this.#shown.scene.view.clocks);
  }
}

/** @param {WallView} wall */
function described({ top, unit, sections }) {
  const parts = sections.map(({ label, end, slope, conditions, ledge, traverse, ways }) =>
    [
      `${label} to ${end} ${unit}`,
      traverse ? "a traverse" : slope,
      ...conditions,
      ways.length && `by ${ways.map((way) => way.name).join(" or ")}`,
      ledge && "with a ledge",
    ]
      .filter(Boolean)
      .join(", "),
  );
  return `A wall of ${top} ${unit}. ${parts.join(". ")}.`;
}
