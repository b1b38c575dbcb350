// Where each creature rests, so that a crowd stands side by side and nobody is hidden.

import { shifted } from "./maths.js";
import { POSES } from "./poses.js";

/** @import { CreatureView } from "#view" */
/** @import { Frame } from "./figure.js" */
/** @import { Route } from "./route.js" */

const STANDING = ["ground", "ledge", "top"];
const ELBOW_ROOM = 0.62;
const MOST_LANES = 16;

/**
 * Each creature with its frame, in the order given. `falling` is the id of one whose fall waits for a reaction.
 * @param {Route} route
 * @param {CreatureView[]} creatures
 * @param {number | null} falling
 */
export function placesOf(route, creatures, falling) {
  /** @type {Map<number | null, Frame>} */
  const places = new Map();
  const walkers = creatures.filter((creature) => creature.carried_by === null);
  const standing = walkers.filter((creature) => STANDING.includes(creature.position));
  for (const height of new Set(standing.map((creature) => creature.height))) {
    const row = standing.filter((creature) => creature.height === height);
    row.forEach((creature, i) => places.set(creature.id, standingPlace(route, creature, i, row.length)));
  }
  for (const creature of walkers.filter((one) => !standing.includes(one))) {
    /** @param {number} lane */
    const tries = (lane) => offTheGround(route, creature, lane);
    const place = firstFree(tries, [...places.values()], route.figure);
    places.set(creature.id, creature.id === falling ? comingOff(route, creature) : place);
  }
  return creatures.map((creature) => {
    const carrier = places.get(creature.carried_by);
    const rest = carrier ? onTheBackOf(carrier, route.figure) : places.get(creature.id);
    return { creature, rest: rest ?? offTheGround(route, creature, 0) };
  });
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
 * @param {Route} route
 * @param {CreatureView} creature
 * @param {number} index
 * @param {number} count
 * @returns {Frame}
 */
function standingPlace(route, creature, index, count) {
  const size = route.figure;
  const edge = creature.position === "top" ? route.summit : route.at(creature.height);
  const onGround = creature.position === "ground";
  // On the ground they queue away from the rock. Above it, they make room behind the lip.
  const room = route.screen.width * 0.42 - size * 0.6;
  const spacing = Math.min(size * ELBOW_ROOM, (onGround ? room * 2 : room) / count);
  const overflow = onGround ? Math.max(0, spacing * count - room) : 0;
  const offset = size * (onGround ? 0.55 : 0.4) + index * spacing - overflow;
  const pose = creature.health === "down" ? POSES.lie : creature.arrived ? POSES.cheer : POSES.stand;
  const place = shifted(edge, onGround ? offset : -offset, -size / 2);
  const needsFooting = creature.position === "ledge" && offset > route.sectionAt(creature.height).shelf;
  return {
    ...place,
    lean: 0,
    facing: creature.position === "top" ? -1 : 1,
    pose,
    floor: creature.position,
    needsFooting,
  };
}

/**
 * Lane 0 is on the edge of the cliff. Later lanes lie across its face or, for a flyer, further out.
 * @param {Route} route
 * @param {CreatureView} creature
 * @param {number} lane
 * @returns {Frame}
 */
function offTheGround(route, creature, lane) {
  const size = route.figure;
  const isDown = creature.health === "down";
  const edge = route.at(creature.height);
  if (creature.position === "flying") {
    const x = Math.max(edge.x, route.faceAt(edge.y - size)) + size * (1.5 + lane * ELBOW_ROOM);
    return { x, y: edge.y - size * 0.6, lean: 0, facing: 1, pose: POSES.fly };
  }
  if (creature.position === "perch") {
    const place = shifted(edge, -size * (0.75 + lane * ELBOW_ROOM), -size / 2);
    return {
      ...place,
      lean: 0,
      facing: -1,
      pose: isDown ? POSES.lie : POSES.stand,
      floor: "perch",
      needsFooting: true,
    };
  }
  const hold = route.holdAt(creature.height);
  const lanes = Math.max(2, Math.floor((route.screen.width * 0.36) / (size * ELBOW_ROOM)));
  // Once the lanes run out, the next ones lie between them.
  const depth = (lane % lanes) + (lane < lanes ? 0 : 0.5);
  const place = shifted(hold, -depth * size * ELBOW_ROOM * (1 + Math.abs(hold.lean) / 180), 0);
  const gripping = creature.id % 2 ? POSES.pull : POSES.reach;
  return {
    ...place,
    lean: isDown ? 0 : hold.lean,
    facing: 1,
    pose: isDown ? POSES.limp : creature.exhausted ? POSES.tired : gripping,
  };
}

/**
 * @param {(lane: number) => Frame} tries
 * @param {Frame[]} taken
 * @param {number} size
 */
function firstFree(tries, taken, size) {
  /** @param {Frame} place */
  const crowding = (place) =>
    taken.filter((other) => Math.abs(other.x - place.x) < size * 0.45 && Math.abs(other.y - place.y) < size * 0.8)
      .length;
  let best = tries(0);
  for (let lane = 1; lane < MOST_LANES && crowding(best); lane++) {
    if (crowding(tries(lane)) < crowding(best)) best = tries(lane);
  }
  return best;
}

/**
 * @param {Route} route
 * @param {CreatureView} creature
 * @returns {Frame}
 */
function comingOff(route, { height }) {
  return {
    ...shifted(route.holdAt(height), route.figure * 0.65, route.figure * 0.15),
    lean: 35,
    facing: 1,
    pose: POSES.flail,
  };
}
