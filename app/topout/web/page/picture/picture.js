// The picture: it keeps a figure for each creature, plays the news, and follows the action.

import { approach, framing } from "./camera.js";
import { byId, fill, html, rem, set, svg } from "../dom.js";
import { effectsIn } from "./effects.js";
import { Figure } from "./figure.js";
import { drawGear, drawRope } from "./gear.js";
import { drawMarks, drawOverview } from "./marks.js";
import { clamp } from "./maths.js";
import { movesFor } from "./moves.js";
import { onTheBackOf, placesOf } from "./places.js";
import { drawRock } from "./rock.js";
import { Route } from "./route.js";
import { drawSky } from "./sky.js";
import { moveTag, placeTags } from "./tags.js";
import { whoseTurn } from "../turn.js";

/** @import { CreatureView, Entry, PlayersScene, View, WallView } from "#view" */
/** @import { Frame, Move } from "./figure.js" */
/** @import { Point } from "./maths.js" */
/** @import { Tag } from "./tags.js" */

const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
// The camera follows whoever is doing the earliest of these, and otherwise whoever has the turn.
/** @type {Move["name"][]} */
const EYE_CATCHING = ["fall", "land", "caught", "hurt", "climb", "slip"];
const CROWD = 10;

export class Picture {
  /** @type {Map<number | null | undefined, Figure>} */
  #figures = new Map();
  #layers = {
    rope: svg("g", {}),
    gear: svg("g", {}),
    leaders: svg("g", {}),
    bodies: svg("g", {}),
    labels: svg("g", {}),
    effects: svg("g", {}),
  };
  #rock = svg("g", {});
  #people = svg("g", {}, Object.values(this.#layers));
  /** @type {Tag[]} */
  #tags = [];
  #screen = { width: 0, height: 0 };
  /** @type {{ scene: PlayersScene, mine: CreatureView | undefined } | null} */
  #shown = null;
  /** @type {{ key: string, route: Route } | null} */
  #laidOut = null;
  /** @type {Point | null} */
  #camera = null;
  /** @type {Point | null} */
  #rockDrawnAt = null;
  #lastDrawn = 0;
  #nextFrame = 0;

  /** @param {HTMLElement} element */
  constructor(element) {
    this.element = element;
    drawSky(byId("sky"));
    fill(byId("rock"), this.#rock);
    fill(byId("figures"), this.#people);
    new ResizeObserver(([{ contentRect }]) => {
      this.#screen = { width: contentRect.width, height: contentRect.height };
      if (this.#shown) this.show(this.#shown.scene, this.#shown.mine, []);
    }).observe(element);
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
    const { view, asked } = scene;
    const routeBefore = this.#laidOut?.route;
    const route = this.#layOut(view);
    // On a new route, nothing can move on from where it was.
    const animated = route === routeBefore && !reducedMotion.matches;
    const effects = effectsIn(this.#layers.effects, route.figure);
    const known = this.#figures;
    this.#figures = new Map();
    for (const { creature, rest } of placesOf(route, view.creatures, asked?.kind === "fall" ? asked.who : null)) {
      const old = known.get(creature.id);
      const [before, restedAt] = [old?.creature, old?.rest];
      const figure = old ?? new Figure(creature, rest);
      this.#figures.set(creature.id, figure);
      figure.become(creature, rest, creature.id === whoseTurn(scene));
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
    const leading = [whoseTurn(scene), mine?.id];
    const focus = this.#firstAtRest([...leading, ...scene.news.flatMap((entry) => entry.who ?? []), view.selected]);
    this.#tag(route, figures, leading, focus);
    showHeadline(news);
    set(this.element, { "aria-label": described(view.wall) });
    cancelAnimationFrame(this.#nextFrame);
    this.#lastDrawn = performance.now();
    this.#draw(route, focus);
  }

  /**
   * The same route as before, unless the wall or the screen has changed.
   * @param {View} view
   */
  #layOut({ wall, goal, creatures }) {
    const screen = this.#screen;
    const isCrowd = creatures.length > CROWD;
    const key = JSON.stringify([wall, goal, screen, isCrowd]);
    if (key === this.#laidOut?.key) return this.#laidOut.route;
    const figure = clamp(Math.min(screen.height * 0.085, screen.width * 0.11), 42, 200) * (isCrowd ? 0.85 : 1);
    const route = new Route({ wall, goal }, screen, figure, figure * (isCrowd ? 1.15 : 1.7));
    this.#laidOut = { key, route };
    this.#camera = this.#rockDrawnAt = null;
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
    /**
     * @param {Frame} rest
     * @returns {[number, number]}
     */
    const sides = (rest) => {
      const inSight = Math.abs(rest.y - focus.y) < this.#screen.height;
      const { x } = framing(
        route,
        figures.map((figure) => figure.rest),
        inSight ? focus : rest,
      );
      return [x + 4, x + this.#screen.width - (isHigh ? rem() * 1.6 : 4)];
    };
    this.#tags = placeTags(route, figures, leading, sides);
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
   * Where the first of these that is in the picture rests, or else the foot of the route.
   * @param {(number | null | undefined)[]} ids
   * @returns {Point}
   */
  #firstAtRest(ids) {
    return ids.map((id) => this.#figures.get(id)).find(Boolean)?.rest ?? { x: 0, y: 0 };
  }

  /**
   * @param {Route} route
   * @param {Point} focus
   */
  #draw(route, focus) {
    const now = performance.now();
    const figures = [...this.#figures.values()];
    for (const figure of figures) figure.advance(now);
    for (const figure of figures) {
      const carrier = this.#figures.get(figure.creature.carried_by);
      if (carrier?.doing) figure.frame = onTheBackOf(carrier.frame, route.figure);
      figure.draw(route.figure);
    }
    this.#tags.forEach(moveTag);
    fill(this.#layers.gear, drawGear(route, figures));

    const busy = EYE_CATCHING.map((name) => figures.find((figure) => figure.doing === name)).find(Boolean);
    const goal = framing(
      route,
      figures.map((figure) => figure.rest),
      busy?.frame ?? focus,
    );
    const camera = this.#camera && !reducedMotion.matches ? approach(this.#camera, goal, now - this.#lastDrawn) : goal;
    this.#lookFrom(route, camera);
    drawOverview(route, camera, figures);
    this.#lastDrawn = now;
    const isMoving = camera !== goal || figures.some((figure) => figure.doing);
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
    const { width, height } = this.#screen;
    const drawnAt = this.#rockDrawnAt;
    if (!drawnAt || Math.abs(camera.x - drawnAt.x) > width * 0.4 || Math.abs(camera.y - drawnAt.y) > height * 0.4) {
      const [left, top] = [camera.x - width / 2, camera.y - height / 2];
      fill(this.#rock, drawRock(route, { left, top, right: left + width * 2, bottom: top + height * 2 }));
      this.#rockDrawnAt = camera;
    }
    for (const layer of [this.#rock, this.#people]) set(layer, { transform: `translate(${-camera.x} ${-camera.y})` });
    // The far hills sink as the party rises.
    byId("sky").style.transform = `translateY(${clamp(-(camera.y + height) / height, 0, 4) * 4}%)`;
    drawMarks(route, camera);
  }
}

/** @param {Entry[]} news */
function showHeadline(news) {
  const major = news.filter((entry) => entry.headline).slice(-2);
  if (news.length)
    fill(
      byId("headline"),
      major.map((entry) => html("span", { "data-kind": moodOf(entry) }, entry.headline)),
    );
}

/** @param {Entry} entry */
const moodOf = (entry) => (entry.facts?.some((fact) => fact.what === "saved") ? "saved" : entry.kind);

/** @param {WallView} wall */
function described({ top, unit, sections }) {
  const parts = sections.map(({ label, end, slope, conditions, ledge }) =>
    [`${label} to ${end} ${unit}`, slope, ...conditions, ledge && "with a ledge"].filter(Boolean).join(", "),
  );
  return `A wall of ${top} ${unit}. ${parts.join(". ")}.`;
}
