// Where each creature rests, so that a crowd stands side by side and nobody is hidden.

import { cheapest, covered } from "./boxes.js";
import { lookOf } from "./looks.js";
import { range, shifted } from "./maths.js";
import { POSES } from "./poses.js";

/** @import { CreatureView, PlayersScene } from "#view" */
/** @import { Box } from "./boxes.js" */
/** @import { Frame } from "./figure.js" */
/** @import { Route } from "./route.js" */

const STANDING = ["ground", "ledge", "top", "perch"];
// In figures. A row that is full goes on in the one below, or on the wall in the one above too.
const STEP = 0.1;
const ROWS_ON_A_FLOOR = [0, 1.2, 2.4, 3.6, 4.8];
const ROWS_IN_THE_AIR = [0, 1.15, -1.15, 2.3, -2.3, 3.45, -3.45];

/** @param {CreatureView} creature */
export const isOnTheWall = ({ position }) => position === "climbing" || position === "clinging";

/**
 * Each creature with its frame and the room that it takes, in the view's order.
 * @param {Route} route
 * @param {PlayersScene} scene
 */
export function placesOf(route, scene) {
  const { creatures } = scene.view;
  /** @type {Map<number | null, Frame>} */
  const places = new Map();
  /** @type {Box[]} */
  const taken = [];
  /** @param {CreatureView} creature */
  const isFalling = (creature) => scene.falling.includes(creature.id);
  /** @param {CreatureView} creature */
  const rank = (creature) => (isFalling(creature) ? 0 : STANDING.includes(creature.position) ? 1 : 2);
  for (const creature of creatures.filter((one) => one.carried_by === null).sort((a, b) => rank(a) - rank(b))) {
    const choices = isFalling(creature) ? comingOff(route, creature) : choicesFor(route, creature, scene);
    const passengers = creatures.filter((one) => one.carried_by === creature.id);
    /** @param {Frame} frame */
    const withPassengers = (frame) => {
      const frames = [frame];
      for (const i of passengers.keys()) frames.push(onTheBackOf(frames[i], route.figure));
      return frames;
    };
    const group = [creature, ...passengers];
    const shapes = withPassengers(choices[0]).map((frame, i) => roomFor(route, group[i], frame));
    /** @param {Frame} frame */
    const roomsAt = ({ x, y }) => shapes.map((shape) => shifted(shape, x - choices[0].x, y - choices[0].y));
    const place = cheapest(choices, (frame) => roomsAt(frame).reduce((sum, room) => sum + covered(room, taken), 0));
    withPassengers(place).forEach((frame, i) => places.set(group[i].id, frame));
    taken.push(...roomsAt(place));
  }
  return creatures.map((creature) => {
    const rest = places.get(creature.id) ?? choicesFor(route, creature, scene)[0];
    return { creature, rest, room: roomFor(route, creature, rest) };
  });
}

/**
 * The box around a figure, which is never too narrow for its initials.
 * @param {Route} route
 * @param {CreatureView} creature
 * @param {Frame} frame
 * @returns {Box}
 */
function roomFor({ figure: size, letters }, creature, { x, y, lean, facing, pose }) {
  const [cos, sin] = [Math.cos((lean * Math.PI) / 180), Math.sin((lean * Math.PI) / 180)];
  // A creature that is no person turns its feet to the wall to climb.
  const corners = isOnTheWall(creature)
    ? [
        { x: -20, y: -38 },
        { x: 42, y: 38 },
      ]
    : [
        { x: -38, y: -26 },
        { x: 38, y: 42 },
      ];
  const outline = lookOf(creature).body
    ? corners.flatMap((one) => corners.map((other) => ({ x: one.x, y: other.y })))
    : [
        ...Object.values(pose),
        shifted(pose.head, -6, -6),
        shifted(pose.head, 6, 6),
        ...(creature.dying || creature.dead ? [shifted(pose.hip, 0, -38)] : []),
      ];
  const xs = outline.map((joint) => joint.x * facing * cos - joint.y * sin);
  const ys = outline.map((joint) => joint.x * facing * sin + joint.y * cos);
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  return {
    x: x + ((left + right) / 200) * size,
    y: y + ((top + bottom) / 200) * size,
    width: Math.max(((right - left + 14) / 100) * size, size * 0.6, letters.small * 1.9),
    height: Math.max(((bottom - top + 12) / 100) * size, letters.small * 1.6),
  };
}

/**
 * @param {Frame} carrier
 * @param {number} size
 * @returns {Frame}
 */
export function onTheBackOf(carrier, size) {
  const turn = (carrier.lean * Math.PI) / 180;
  const [back, up] = [size * 0.24 * carrier.facing, size * 0.1];
  const place = shifted(
    carrier,
    back * Math.cos(turn) + up * Math.sin(turn),
    back * Math.sin(turn) - up * Math.cos(turn),
  );
  return { ...place, pose: POSES.ride, floor: null, needsFooting: false };
}

/**
 * The frames in which a creature could rest, the best first.
 * @param {Route} route
 * @param {CreatureView} creature
 * @param {PlayersScene} scene
 */
function choicesFor(route, creature, scene) {
  if (STANDING.includes(creature.position)) return onAFloor(route, creature, standingPose(creature, scene));
  if (creature.position === "flying") return inFlight(route, creature);
  const holds = onTheWall(route, creature);
  const holder = scene.view.creatures.find(({ id }) => id === creature.hangs_from);
  if (!holder) return holds;
  // They dangle clear of the wall, and never level with whoever holds them.
  const isLevel = Math.abs(holder.height - creature.height) * route.scale < route.figure;
  const dangling = shifted(holds[0], route.figure * 0.3, isLevel ? route.figure * 1.15 : 0);
  return dangling.y < -route.figure / 2 ? [dangling, ...holds] : holds;
}

/**
 * @param {CreatureView} creature
 * @param {PlayersScene} scene
 */
function standingPose(creature, { view, entries }) {
  if (creature.health === "down") return POSES.lie;
  if (creature.prone) return POSES.prone;
  if (creature.is_foe) return POSES.ready;
  if (!creature.arrived) return POSES.stand;
  if (view.goal === "top") return POSES.cheer;
  // The bottom is reached by falling too. If the log no longer says how they came, they only stand.
  const journeys = entries.flatMap((entry) => [...(entry.facts ?? [])].reverse());
  const latest = journeys.find(({ who, what }) => who === creature.id && (what === "moved" || what === "fell"));
  return !latest ? POSES.stand : latest.what === "fell" ? POSES.sit : POSES.cheer;
}

/**
 * The same frame at each step from where it is to `end`.
 * @param {Route} route
 * @param {Frame} frame
 * @param {number} end
 */
function row({ figure: size }, frame, end) {
  const step = Math.sign(end - frame.x) * size * STEP;
  return range(0, Math.floor(Math.abs(end - frame.x) / (size * STEP))).map((i) => shifted(frame, i * step, 0));
}

/**
 * How far left and right of the face a crowd may spread at a level, and stay both on the wall and in the picture.
 * @param {Route} route
 * @param {number} x
 * @param {number} y
 */
function limits(route, x, y) {
  const [margin, { width }] = [route.figure * 0.35, route.screen];
  return {
    left: Math.min(x - margin, Math.max(x - width * 0.5, route.backAt(y)) + margin),
    right: Math.max(x + margin, Math.min(x + width * 0.38, route.opposite) - margin),
  };
}

/**
 * @param {Route} route
 * @param {CreatureView} creature
 * @param {Frame["pose"]} pose
 * @returns {Frame[]}
 */
function onAFloor(route, { position, height }, pose) {
  const size = route.figure;
  const edge = position === "top" ? route.summit : route.at(height);
  const facing = position === "top" || position === "perch" ? -1 : 1;
  const { shelf, balcony } =
    position === "ledge" ? route.sectionAt(height) : { shelf: position === "top" ? Infinity : 0, balcony: 0 };
  return ROWS_ON_A_FLOOR.flatMap((drop) => {
    const frame = { ...shifted(edge, 0, size * (drop - 0.5)), lean: 0, facing, pose, floor: position };
    const { left, right } = limits(route, edge.x, edge.y + drop * size - 1);
    // On the ground they queue away from the wall, and then in front of it. Above it, they make room behind the lip.
    if (position === "ground") {
      const first = shifted(frame, size * 0.55, 0);
      return [...row(route, first, right), ...row(route, first, edge.x - route.screen.width * 0.5 + size * 0.4)];
    }
    const lip = drop ? Math.min(edge.x, route.faceAt(frame.y + size / 2)) : edge.x + balcony;
    return row(route, { ...frame, x: lip - size * (position === "perch" ? 0.75 : 0.4) }, left).map((place) => ({
      ...place,
      needsFooting: drop > 0 || edge.x - place.x > shelf,
    }));
  });
}

/**
 * The levels around `y` that are off the ground.
 * @param {Route} route
 * @param {number} y
 */
const levelsNear = ({ figure: size }, y) =>
  ROWS_IN_THE_AIR.map((drop) => y + drop * size).filter((level) => level === y || level < -size / 2);

/**
 * @param {Route} route
 * @param {CreatureView} creature
 */
function inFlight(route, { height }) {
  const edge = route.at(height);
  return levelsNear(route, edge.y - route.figure * 0.6).flatMap((y) => {
    const face = Math.max(edge.x, route.faceAt(y - route.figure * 0.4));
    const { left, right } = limits(route, face, y);
    const first = { x: Math.min(face + route.figure * 1.5, right), y, lean: 0, facing: 1, pose: POSES.fly };
    return [...row(route, first, right), ...row(route, first, left)];
  });
}

/**
 * The first place is on the edge of the wall, and the rest lie across its face.
 * @param {Route} route
 * @param {CreatureView} creature
 */
function onTheWall(route, creature) {
  const hold = route.holdAt(creature.height);
  const isDown = creature.health === "down";
  const gripping = creature.id % 2 ? POSES.pull : POSES.reach;
  const pose = isDown ? POSES.limp : creature.exhausted ? POSES.tired : gripping;
  const levels = levelsNear(route, hold.y).filter((y) => y === hold.y || y > route.summit.y + route.figure / 2);
  const starts = levels.map((y) => {
    const x = y === hold.y || Math.abs(hold.lean) > 45 ? hold.x : hold.x + route.faceAt(y) - route.faceAt(hold.y);
    return { ...hold, x, y, lean: isDown ? 0 : hold.lean, pose };
  });
  const way = route.wayOffset(creature.height, creature.way);
  // Those on a way keep to its width for as long as there is room.
  const onTheWay = way
    ? starts.flatMap((start) =>
        row(route, shifted(start, way.x, way.y), start.x + way.x - route.lane + route.figure * 0.9),
      )
    : [];
  return [...onTheWay, ...starts.flatMap((start) => row(route, start, limits(route, hold.x, start.y).left))];
}

/**
 * @param {Route} route
 * @param {CreatureView} creature
 */
function comingOff(route, { height, way }) {
  const { x, y } = route.wayOffset(height, way) ?? { x: 0, y: 0 };
  const hold = shifted(route.holdAt(height), x, y);
  const first = { ...shifted(hold, route.figure * 0.75, route.figure * 0.15), lean: 35, facing: 1, pose: POSES.flail };
  return levelsNear(route, first.y).flatMap((y) =>
    row(route, { ...first, y }, Math.max(first.x, limits(route, hold.x, y).right)),
  );
}
