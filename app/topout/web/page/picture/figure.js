// One creature on the cliff.

import { classes, colourOf, path, set, svg, through } from "../dom.js";
import { between, shifted } from "./maths.js";

/** @import { CreatureView } from "#view" */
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

const LINES = /** @type {const} */ (["farArm", "farLeg", "leg", "arm", "torso"]);
const FEATHERED_WING = "M0 0C6-26 26-46 56-48C54-39 50-35 45-32C49-27 42-20 35-18C37-11 28-6 21-6C19 1 8 4 0 0Z";
const BAT_WING = "M0 0L20-42L62-40Q47-32 50-18Q37-22 32-6Q20-13 12 5Z";
const HORNS = "M-9-4Q-19-12-13-24Q-11-14-3-10ZM9-4Q19-12 13-24Q11-14 3-10Z";

export class Figure {
  /** @type {Move[]} */
  #moves = [];
  /** @type {(Move & { began: number, first: Frame }) | null} */
  #move = null;
  /** @type {Frame | null} */
  #drawn = null;

  /**
   * @param {CreatureView} creature
   * @param {Frame} rest
   */
  constructor(creature, rest) {
    const wing = creature.is_foe ? BAT_WING : FEATHERED_WING;
    const features = creature.is_foe
      ? [path("horns", HORNS), path("eyes", "M-9-3l6 2.5-5 2.5zM5-3l-6 2.5 5 2.5z")]
      : [
          svg("ellipse", { class: "face", cx: -3.5, cy: 1.5, rx: 7, ry: 7.5 }),
          svg("circle", { class: "eye", cx: -6, cy: 0.5, r: 1.3 }),
        ];
    this.parts = {
      halo: svg(
        "g",
        { class: "halo" },
        [72, 60, 48].map((r) => svg("circle", { r })),
      ),
      wings: svg("g", { class: "wings" }, svg("g", {}, path("far-wing", wing), path("wing", wing))),
      outline: path("outline", ""),
      farArm: path("far-arm", ""),
      farLeg: path("far-leg", ""),
      pack: path("pack", ""),
      leg: path("leg", ""),
      torso: path("torso", ""),
      head: svg("g", {}, svg("circle", { class: "head", r: 11.5 }), features),
      arm: path("arm", ""),
    };
    this.element = svg("g", { "data-who": creature.id }, Object.values(this.parts));
    this.creature = creature;
    this.rest = rest;
    this.frame = rest;
  }

  /**
   * `rest` is the frame in which it stays once it has moved.
   * @param {CreatureView} creature
   * @param {Frame} rest
   * @param {boolean} hasTurn
   */
  become(creature, rest, hasTurn) {
    this.creature = creature;
    this.rest = rest;
    const state = classes({
      active: hasTurn,
      flying: creature.position === "flying",
      down: creature.health === "down",
    });
    set(this.element, { class: `figure ${colourOf(creature.id)} ${state}` });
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
    set(this.parts.wings, { transform: `translate(${neck.x + 6} ${neck.y + 6})` });
    const transform = `translate(${x} ${y}) rotate(${lean}) scale(${(facing * size) / 100} ${size / 100})`;
    set(this.element, { transform, "data-doing": this.doing });
  }
}
