// The wall seen from the side, in pixels: rock to the left, air to the right, and the foot of the route at (0, 0).

import { last } from "../lists.js";
import { lettering } from "./lettering.js";
import { between, clamp, shifted } from "./maths.js";
import { TERRAINS } from "./terrains/index.js";

/** @import { SectionView, View } from "#view" */
/** @import { Point, Size } from "./maths.js" */

/**
 * @typedef {object} Layout
 * @property {number} index
 * @property {Point} from
 * @property {Point} to
 * @property {number} length
 * @property {number} shelf How far the wall steps back at its upper end, to make a ledge.
 * @property {number} balcony How far a ledge juts out there instead, as on a wall that stands free.
 * @property {Point} outward One pixel straight out from the rock.
 */
/** @typedef {SectionView & Layout} Section */
/** @typedef {{ left: number, right: number, top: number, bottom: number }} Area */

const PERSON_METRES = 1.8;
// Figures are drawn larger than life on a high wall, up to this. Beyond it, the view scrolls instead.
const GIANT_METRES = 5.5;
const LEDGE_WIDTH = 1.15;
const ROOF_DEGREES = 150;

/** @param {number} degrees */
const radians = (degrees) => (degrees * Math.PI) / 180;

export class Route {
  /**
   * @param {Pick<View, "wall" | "goal" | "terrain">} view
   * @param {Size} screen The size of the picture.
   * @param {boolean} isCrowd
   */
  constructor({ wall, goal, terrain }, screen, isCrowd) {
    const figure = clamp(Math.min(screen.height * 0.085, screen.width * 0.11), 42, 200) * (isCrowd ? 0.85 : 1);
    const largestFigure = figure * (isCrowd ? 1.15 : 1.7);
    const metres = wall.metres_in_a_unit;
    const whole = extent(layOut(wall.sections, 1, 0, false));
    const room = { width: screen.width * 0.4, height: screen.height - figure * 3.2 };
    const fitting = Math.min(room.height / whole.height, room.width / whole.width);
    this.wall = wall;
    this.goal = goal;
    this.screen = screen;
    this.terrain = TERRAINS[terrain];
    this.letters = lettering(screen.width < 600);
    /** The height of a person. */
    this.figure = clamp((fitting * PERSON_METRES) / metres, figure, largestFigure);
    room.height = screen.height - this.figure * 2.2 - figure;
    /** Pixels for each unit of the wall. */
    this.scale = Math.max(Math.min(fitting, room.height / whole.height), (figure * metres) / GIANT_METRES);
    this.sections = layOut(wall.sections, this.scale, this.figure * LEDGE_WIDTH, Boolean(this.terrain.halfWidth));
    this.bounds = extent(this.sections);
    const highest = last(this.sections);
    // A roof at the very top is given some rock above it, to stand on.
    this.summit = shifted(highest.to, 0, highest.angle > ROOF_DEGREES ? -this.figure * 0.8 : 0);
    const { halfWidth = 0, gap = Infinity } = this.terrain;
    const lanes = Math.max(...wall.sections.map((section) => section.ways.length));
    /** From one way to the next. */
    this.lane = clamp((screen.width * 0.45) / lanes, this.figure, this.figure * 1.6);
    /** The middle of a wall that stands free. */
    this.axis =
      this.bounds.left - Math.max(this.figure * (halfWidth + (isCrowd ? 0.8 : 0)), (this.lane * (lanes - 0.3)) / 2);
    /** Where the wall opposite is, in a hole. */
    this.opposite = this.bounds.right + this.figure * gap;
    this.footholds = [
      0,
      ...wall.sections
        .slice(0, -1)
        .filter((one) => one.ledge)
        .map((one) => one.end),
      wall.top,
    ];
  }

  /**
   * At the height of a ledge, this is its lip, or with `above` its back.
   * @param {number} height
   */
  at(height, above = false) {
    if (height <= 0 && !above) return { x: 0, y: 0 };
    const section = this.sectionAt(height, above);
    return between(section.from, section.to, clamp((height - section.start) / (section.end - section.start), 0, 1));
  }

  /** @param {number} height */
  sectionAt(height, above = false) {
    return this.sections.find(({ end }) => (above ? height < end : height <= end)) ?? last(this.sections);
  }

  /**
   * How far right the rock reaches at a level.
   * @param {number} y
   */
  faceAt(y) {
    const { from, to } = this.sections.find((section) => section.to.y <= y) ?? last(this.sections);
    return between(from, to, clamp((y - from.y) / (to.y - from.y || -1), 0, 1)).x;
  }

  /**
   * How far left the wall reaches at a level.
   * @param {number} y
   */
  backAt(y) {
    if (!this.terrain.halfWidth) return -Infinity;
    const sideways = this.sections.filter((section) => section.traverse && section.to.y > y);
    const face = sideways.reduce((x, section) => x - section.length, this.faceAt(y));
    return Math.min(this.axis * 2 - face, this.axis * 2 - this.bounds.left);
  }

  /**
   * Where one of a section's ways is, from its edge. They lie across its face from the left, as on the GM's screen,
   * or one over another if it is level.
   * @param {Pick<Section, "angle" | "traverse" | "ways">} section
   * @param {number} lane
   */
  laneOffset({ angle, traverse, ways }, lane) {
    return angle > ROOF_DEGREES
      ? { x: 0, y: lane * this.figure * (traverse ? 1.2 : -0.8) }
      : { x: (lane + 1 - ways.length) * this.lane, y: 0 };
  }

  /**
   * The same for the way of this name at a height, or null if there is none.
   * @param {number} height
   * @param {string | null} way
   */
  wayOffset(height, way) {
    for (const section of [this.sectionAt(height), this.sectionAt(height, true)]) {
      const lane = section.ways.findIndex(({ name }) => name === way);
      if (lane >= 0) return this.laneOffset(section, lane);
    }
    return null;
  }

  /**
   * The middle of a body that holds on at a height, and its lean in degrees.
   * @param {number} height
   */
  holdAt(height) {
    if (this.sectionAt(height).traverse)
      return { ...shifted(this.at(height), -this.figure * 0.1, 0), lean: 0, facing: -1 };
    const half = this.figure / 2 / this.scale;
    const next = this.footholds.findIndex((foothold) => foothold > height);
    const [low, high] = next > 0 ? this.footholds.slice(next - 1) : this.footholds.slice(-2);
    const middle = clamp(height, Math.min(low + half * 1.2, (low + high) / 2), high - half * 0.7);
    const feet = this.at(Math.max(low, middle - half), true);
    const hands = this.at(Math.min(high, middle + half));
    const isByTraverse = [middle - half, middle + half].some((near) => this.sectionAt(near).traverse);
    const lean = isByTraverse
      ? radians(this.sectionAt(height).angle - 90)
      : Math.atan2(hands.x - feet.x, feet.y - hands.y);
    const contact = between(this.at(middle), between(feet, hands, 0.5), isByTraverse ? 0 : 0.5);
    const gap = this.figure * 0.22;
    return { ...shifted(contact, Math.cos(lean) * gap, Math.sin(lean) * gap), lean: (lean * 180) / Math.PI, facing: 1 };
  }
}

/**
 * @param {SectionView[]} sections
 * @param {number} scale
 * @param {number} ledgeWidth
 * @param {boolean} ledgesJut
 * @returns {Section[]}
 */
function layOut(sections, scale, ledgeWidth, ledgesJut) {
  let from = { x: 0, y: 0 };
  return sections.map((section, index) => {
    // A traverse runs to the right, as a roof does, but with more wall behind it.
    const angle = section.traverse ? 180 : section.angle;
    // A roof that starts from a floor is drawn with room to hang beneath it.
    const isOnAFloor = index === 0 || sections[index - 1].ledge;
    if (angle > ROOF_DEGREES && isOnAFloor) from = shifted(from, 0, -ledgeWidth * headroomFor(section, index));
    const length = (section.end - section.start) * scale;
    const along = { x: -Math.cos(radians(angle)), y: -Math.sin(radians(angle)) };
    const to = shifted(from, along.x * length, along.y * length);
    const hasLedge = section.ledge && index < sections.length - 1;
    const shelf = hasLedge && !ledgesJut ? Math.min(ledgeWidth, length) : 0;
    const balcony = hasLedge && ledgesJut ? ledgeWidth * 0.85 : 0;
    const laidOut = {
      ...section,
      angle,
      index,
      from,
      to,
      length,
      shelf,
      balcony,
      outward: { x: -along.y, y: along.x },
    };
    from = shifted(to, -shelf, 0);
    return laidOut;
  });
}

/**
 * In ledge widths. A traverse goes straight on from a ledge, but each of its ways must be clear of the ground.
 * @param {SectionView} section
 * @param {number} index
 */
function headroomFor({ traverse, ways }, index) {
  if (!traverse) return 1;
  return 0.5 / LEDGE_WIDTH + (index === 0 ? Math.max(1, ways.length) * 1.05 : 0);
}

/** @param {Section[]} sections */
function extent(sections) {
  const xs = sections.flatMap(({ from, to }) => [from.x, to.x]);
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  return { left, right, width: right - left, height: -last(sections).to.y };
}
