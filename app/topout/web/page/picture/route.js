// The wall seen from the side, in pixels: rock to the left, air to the right, and the foot of the route at (0, 0).

import { last } from "../lists.js";
import { between, clamp, shifted } from "./maths.js";

/** @import { SectionView, View } from "#view" */
/** @import { Point, Size } from "./maths.js" */

/**
 * @typedef {object} Layout
 * @property {number} index
 * @property {Point} from
 * @property {Point} to
 * @property {number} length
 * @property {number} shelf The width of the ledge at its upper end, or 0.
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
   * `figure` is the least height of a person, and `screen` the size of the picture.
   * @param {Pick<View, "wall" | "goal">} view
   * @param {Size} screen
   * @param {number} figure
   * @param {number} largestFigure
   */
  constructor({ wall, goal }, screen, figure, largestFigure) {
    const metres = wall.metres_in_a_unit;
    const whole = extent(layOut(wall.sections, 1, 0));
    const room = { width: screen.width * 0.4, height: screen.height - figure * 3.2 };
    const fitting = Math.min(room.height / whole.height, room.width / whole.width);
    this.wall = wall;
    this.goal = goal;
    this.screen = screen;
    this.isNarrow = screen.width < 600;
    this.figure = clamp((fitting * PERSON_METRES) / metres, figure, largestFigure);
    room.height = screen.height - this.figure * 2.2 - figure;
    /** Pixels for each unit of the wall. */
    this.scale = Math.max(Math.min(fitting, room.height / whole.height), (figure * metres) / GIANT_METRES);
    this.sections = layOut(wall.sections, this.scale, this.figure * LEDGE_WIDTH);
    this.bounds = extent(this.sections);
    const highest = last(this.sections);
    // A roof at the very top is given some rock above it, to stand on.
    this.summit = shifted(highest.to, 0, highest.angle > ROOF_DEGREES ? -this.figure * 0.8 : 0);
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
    return between(from, to, clamp((y - from.y) / (to.y - from.y || 1), 0, 1)).x;
  }

  /**
   * The middle of a body that holds on at a height, and its lean in degrees.
   * @param {number} height
   */
  holdAt(height) {
    const half = this.figure / 2 / this.scale;
    const next = this.footholds.findIndex((foothold) => foothold > height);
    const [low, high] = next > 0 ? this.footholds.slice(next - 1) : this.footholds.slice(-2);
    const middle = clamp(height, Math.min(low + half * 1.2, (low + high) / 2), high - half * 0.7);
    const feet = this.at(Math.max(low, middle - half), true);
    const hands = this.at(Math.min(high, middle + half));
    const lean = Math.atan2(hands.x - feet.x, feet.y - hands.y);
    const contact = between(this.at(middle), between(feet, hands, 0.5), 0.5);
    const gap = this.figure * 0.22;
    return { ...shifted(contact, Math.cos(lean) * gap, Math.sin(lean) * gap), lean: (lean * 180) / Math.PI };
  }
}

/**
 * @param {SectionView[]} sections
 * @param {number} scale
 * @param {number} ledgeWidth
 * @returns {Section[]}
 */
function layOut(sections, scale, ledgeWidth) {
  let from = { x: 0, y: 0 };
  return sections.map((section, index) => {
    // A roof that starts from a floor is drawn with room to hang beneath it.
    if (section.angle > ROOF_DEGREES && (index === 0 || sections[index - 1].ledge))
      from = shifted(from, 0, -ledgeWidth);
    const length = (section.end - section.start) * scale;
    const along = { x: -Math.cos(radians(section.angle)), y: -Math.sin(radians(section.angle)) };
    const to = shifted(from, along.x * length, along.y * length);
    const shelf = section.ledge && index < sections.length - 1 ? Math.min(ledgeWidth, length) : 0;
    const laidOut = { ...section, index, from, to, length, shelf, outward: { x: -along.y, y: along.x } };
    from = shifted(to, -shelf, 0);
    return laidOut;
  });
}

/** @param {Section[]} sections */
function extent(sections) {
  const xs = sections.flatMap(({ from, to }) => [from.x, to.x]);
  const [left, right] = [Math.min(...xs), Math.max(...xs)];
  return { left, right, width: right - left, height: -last(sections).to.y };
}
