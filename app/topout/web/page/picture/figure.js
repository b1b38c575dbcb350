// One creature in the picture.

import { classes, colourOf, fill, path, set, svg, through } from "../dom.js";
import { lookOf, wingOf } from "./looks.js";
import { between, shifted } from "./maths.js";
import { isOnTheWall } from "./places.js";
import { nameOf } from "./poses.js";

/** @import { CreatureView } from "#view" */
/** @import { Box } from "./boxes.js" */
/** @import { Look, Piece } from "./looks.js" */
/** @import { Pose } from "./poses.js" */

/**
 * How a figure is drawn at one moment.
 * @typedef {object} Frame
 * @property {number} x
 * @property {number} y
 * @property {number} lean In degrees.
 * @property {number} facing 1 is to the left, and -1 to the right.
 * @property {Pose} pose
 * @property {CreatureView["position"] | null} [floor] What it stands on, if anything.
 * @property {boolean} [needsFooting] It stands where the rock has no step of its own.
 */
/** @typedef {(share: number, first: Frame) => Frame} FrameAt `first` is the frame in which the move began. */
/**
 * @typedef {object} Move
 * @property {"climb" | "slip" | "caught" | "fall" | "land" | "hurt" | "settle"} name
 * @property {number} milliseconds
 * @property {FrameAt} frameAt
 * @property {(first: Frame) => void} [begin]
 */

/** @typedef {{ creature: CreatureView, rest: Frame, room: Box }} Place `rest` is its frame once it has moved. */

const LINES = /** @type {const} */ (["farArm", "farLeg", "leg", "arm", "torso"]);

/** @type {Piece[]} A failing heart for the dying, and a headstone for the dead. The style sheet shows one at most. */
const FATES = [
  ["heart", "M0 13C-26-4-12-22 0-9C12-22 26-4 0 13z"],
  ["heartbeat", "M-13-1h7l3-7 5 13 3-6h8"],
  ["headstone", "M-14 20v-22a14 14 0 0 1 28 0v22zM-7-1H7M-7 6H7"],
];

/** @param {Piece[]} pieces */
const drawn = (pieces = []) => pieces.map(([className, d]) => path(className, d));

export class Figure {
  /** @type {Move[]} */
  #moves = [];
  /** @type {(Move & { began: number, first: Frame }) | null} */
  #move = null;
  /** @type {Frame | null} */
  #drawn = null;
  /** @type {Look | null} */
  #look = null;
  /** @type {SVGElement | null} The damage that it shows. */
  number = null;

  /** @param {Place} place */
  constructor({ creature, rest, room }) {
    this.parts = {
      halo: svg(
        "g",
        { class: "halo" },
        [72, 60, 48].map((r) => svg("circle", { r })),
      ),
      wings: svg("g", { class: "wings" }),
      outline: path("outline", ""),
      farArm: path("far-arm", ""),
      farLeg: path("far-leg", ""),
      pack: path("pack", ""),
      leg: path("leg", ""),
      torso: path("torso", ""),
      head: svg("g", { class: "whole-head" }),
      hand: svg("g", { class: "held" }),
      arm: path("arm", ""),
      body: svg("g", { class: "body" }),
      fate: svg("g", { class: "fate" }, drawn(FATES)),
    };
    this.element = svg("g", { "data-who": creature.id }, Object.values(this.parts));
    this.creature = creature;
    this.rest = rest;
    this.room = room;
    this.frame = rest;
  }

  /**
   * @param {Place} place
   * @param {boolean} hasTurn
   * @param {boolean} isFalling
   */
  become({ creature, rest, room }, hasTurn, isFalling) {
    const look = lookOf(creature);
    if (look !== this.#look) this.#dress(look);
    this.creature = creature;
    this.rest = rest;
    this.room = room;
    const state = classes({
      active: hasTurn,
      flying: creature.position === "flying",
      falling: isFalling,
      down: creature.health === "down",
      prone: creature.prone,
      dying: creature.dying,
      dead: creature.dead,
      "on-wall": isOnTheWall(creature),
      "no-person": look.body,
    });
    set(this.element, {
      class: `figure ${colourOf(creature.id)} as-${look.name} ${state}`,
      "data-pose": nameOf(rest.pose),
    });
  }

  /** @param {Look} look */
  #dress(look) {
    this.#look = look;
    fill(this.parts.wings, svg("g", {}, path("far-wing", wingOf(look)), path("wing", wingOf(look))));
    fill(this.parts.head, svg("circle", { class: "head", r: 11.5 }), drawn(look.head));
    fill(this.parts.hand, drawn(look.hand));
    fill(this.parts.body, drawn(look.body));
  }

  /** Of the room that it takes, as it moves. */
  get middle() {
    return shifted(this.frame, this.room.x - this.rest.x, this.room.y - this.rest.y);
  }

  /** The box that it will pass through on its way to rest. */
  get path() {
    const { middle, room } = this;
    const [width, height] = [room.width + Math.abs(middle.x - room.x), room.height + Math.abs(middle.y - room.y)];
    return { ...between(middle, room, 0.5), width, height };
  }

  /** @param {Move[]} moves */
  play(moves) {
    this.#moves = moves;
    this.#move = null;
  }

  get doing() {
    return this.#move?.name ?? this.#moves[0]?.name ?? "";
  }

  /** @param {number} now */
  advance(now) {
    const next = this.#move ? null : this.#moves.shift();
    if (next) {
      this.#move = { ...next, began: now, first: this.frame };
      next.begin?.(this.frame);
    }
    const move = this.#move;
    const share = move ? Math.min(1, (now - move.began) / move.milliseconds) : 1;
    this.frame = move ? move.frameAt(share, move.first) : this.rest;
    if (share === 1) this.#move = null;
    if (!this.doing) this.frame = this.rest;
  }

  /** @param {number} size */
  draw(size) {
    if (this.#drawn === this.frame) return;
    this.#drawn = this.frame;
    const { x, y, lean, facing, pose } = this.frame;
    const { head, neck, hip } = pose;
    const lines = {
      farArm: through([neck, pose.farElbow, pose.farHand]),
      farLeg: through([hip, pose.farKnee, pose.farFoot]),
      leg: through([hip, pose.knee, pose.foot]),
      arm: through([neck, pose.elbow, pose.hand]),
      torso: through([between(neck, hip, 0.1), between(neck, hip, 0.85)]),
    };
    for (const part of LINES) set(this.parts[part], { d: lines[part] });
    set(this.parts.outline, { d: Object.values(lines).join("") });
    const back = { x: (hip.y - neck.y) * 0.36, y: (neck.x - hip.x) * 0.36 };
    const pack = [0.2, 0.52].map((share) => shifted(between(neck, hip, share), back.x, back.y));
    set(this.parts.pack, { d: through(pack) });
    set(this.parts.head, { transform: `translate(${head.x} ${head.y})` });
    set(this.parts.hand, { transform: `translate(${pose.farHand.x} ${pose.farHand.y})` });
    if (this.number)
      set(this.number, { transform: `translate(${this.middle.x} ${this.middle.y}) scale(${size / 100})` });
    set(this.parts.fate, { transform: `translate(${hip.x} ${hip.y - 26})` });
    set(this.parts.wings, { transform: `translate(${neck.x + 6} ${neck.y + 6})` });
    const transform = `translate(${x} ${y}) rotate(${lean}) scale(${(facing * size) / 100} ${size / 100})`;
    set(this.element, { transform, "data-doing": this.doing });
  }
}
