// What the log says happened to a creature, as moves for its figure to play.

import { findLast } from "../lists.js";
import { between, clamp, ease, mix, shifted } from "./maths.js";
import { POSES, blend, cycle } from "./poses.js";

/** @import { CreatureView, Entry, Fact } from "#view" */
/** @import { Effects } from "./effects.js" */
/** @import { Figure, Frame, FrameAt, Move } from "./figure.js" */
/** @import { Route } from "./route.js" */

/**
 * A fact with nothing left out, or a slip, which the log tells in another way.
 * @typedef {Required<Pick<Fact, "start" | "end" | "amount">> & Pick<Fact, "means"> & { what: Fact["what"] | "slipped" }} Happening
 */

/**
 * The moves that take a figure from how it was (`before`) to its resting frame.
 * @param {Figure} figure
 * @param {CreatureView | undefined} before
 * @param {Entry[]} news
 * @param {Route} route
 * @param {Effects} effects
 * @returns {Move[]}
 */
export function movesFor(figure, before, news, route, effects) {
  const { creature, rest } = figure;
  let facts = withClimbsJoined(news.flatMap((entry) => factsAbout(creature.id, entry)));
  // After an undo, the news is of a step that began somewhere else. That is no fall to show again.
  const journey = facts.find((fact) => fact.start !== fact.end);
  if (journey && before && journey.start !== before.height) facts = [];
  const last = findLast(facts, (fact) => fact.start !== fact.end);
  const floats = facts.some((fact) => fact.means === "floating");
  const floor = findLast(route.footholds, (foothold) => foothold < creature.height) ?? 0;
  const clearance = Math.max(route.figure * 0.15, route.at(floor).y - rest.y - route.figure * 0.45);
  const moves = facts.flatMap((fact) => {
    const end = fact === last ? rest : { ...route.holdAt(fact.end), pose: POSES.reach };
    switch (fact.what) {
      case "moved":
        return creature.position === "flying"
          ? glide(end, 700)
          : climb(route, fact, end, creature.way ?? before?.way ?? null);
      case "fell":
        return floats ? glide(end, 1600) : fall(route, figure, fact, end, effects);
      case "saved":
        return floats ? [] : jolt("caught", Math.min(clearance, route.figure), 1100, effects.grit);
      case "slipped":
        return jolt("slip", Math.min(clearance, route.figure * 0.35), 550, effects.grit);
      case "hurt":
        return flinch(route.figure, () => effects.damage(figure, fact.amount));
      default:
        return [];
    }
  });
  return [...moves, glide(rest, moves.length ? 220 : 450)];
}

/**
 * @param {number} id
 * @param {Entry} entry
 * @returns {Happening[]}
 */
function factsAbout(id, entry) {
  const facts = (entry.facts ?? []).filter((fact) => fact.who === id);
  const slipped = entry.who?.[0] === id && (entry.progress?.slips || entry.kind === "slip");
  // Whatever is 0 or empty is left out of what is sent.
  const whole = facts.map(({ what, start = 0, end = 0, amount = 0, means }) => ({ what, start, end, amount, means }));
  return slipped ? [{ what: "slipped", start: 0, end: 0, amount: 0 }, ...whole] : whole;
}

/**
 * Many rounds may pass in one step, and are shown as one climb.
 * @param {Happening[]} facts
 */
function withClimbsJoined(facts) {
  /** @type {Happening[]} */
  const joined = [];
  for (const fact of facts) {
    const earlier = findLast(joined, (one) => one.what !== "slipped");
    if (fact.what === "moved" && earlier?.what === "moved") earlier.end = fact.end;
    else if (fact.what !== "slipped" || joined[joined.length - 1]?.what !== "slipped") joined.push(fact);
  }
  return joined.filter((fact) => fact.what !== "moved" || fact.start !== fact.end);
}

/**
 * @param {Frame} from
 * @param {Frame} to
 * @param {number} share
 * @returns {Frame}
 */
function towards(from, to, share) {
  const [lean, facing] = [mix(from.lean, to.lean, share), mix(from.facing, to.facing, share)];
  return { ...between(from, to, share), lean, facing, pose: blend(from.pose, to.pose, share) };
}

/**
 * @param {Frame} end
 * @param {number} milliseconds
 * @returns {Move}
 */
const glide = (end, milliseconds) => ({
  name: "settle",
  milliseconds,
  frameAt: (share, first) => towards(first, end, ease(share)),
});

/**
 * @param {Route} route
 * @param {Happening} fact
 * @param {Frame} end
 * @param {string | null} way
 * @returns {Move}
 */
function climb(route, { start, end: height }, end, way) {
  const lane = route.wayOffset((start + height) / 2, way) ?? { x: 0, y: 0 };
  const lengths = (Math.abs(height - start) * route.scale) / route.figure;
  const pulls = clamp(Math.round(lengths * 1.5), 1, 5);
  const [from, to] = [route.holdAt(start + (height - start) * 0.001), route.holdAt(height + (start - height) * 0.001)];
  /** @type {FrameAt} */
  const frameAt = (share, first) => {
    const hold = route.holdAt(mix(start, height, clamp(ease(share), 0.001, 0.999)));
    const [leaving, arriving] = [1 - ease(Math.min(1, share * 3)), ease(Math.max(0, share * 3 - 2))];
    /** @param {"x" | "y"} axis */
    const offset = (axis) =>
      lane[axis] + (first[axis] - from[axis] - lane[axis]) * leaving + (end[axis] - to[axis] - lane[axis]) * arriving;
    const climbing = { ...hold, pose: cycle(POSES.reach, POSES.pull, share * pulls) };
    return {
      ...towards(towards(climbing, first, leaving), end, arriving),
      x: hold.x + offset("x"),
      y: hold.y + offset("y"),
    };
  };
  return { name: "climb", milliseconds: 500 + pulls * 220, frameAt };
}

/**
 * @param {Route} route
 * @param {Figure} figure
 * @param {Happening} fact
 * @param {Frame} end
 * @param {Effects} effects
 * @returns {Move[]}
 */
function fall(route, figure, { start, end: height, amount }, end, effects) {
  const size = route.figure;
  const milliseconds = clamp(Math.sqrt(((start - height) * route.scale) / size) * 480, 550, 1700);
  const landed = { ...end, lean: 0, pose: end.floor ? POSES.lie : POSES.limp };
  /** @type {FrameAt} */
  const frameAt = (share, first) => {
    const y = mix(first.y, end.y, share ** 2);
    const swing = Math.sin(share * Math.PI);
    const straight = mix(first.x, end.x, share);
    const x = mix(straight, Math.max(straight, route.faceAt(y)) + size * 0.55, Math.sqrt(Math.abs(swing)));
    return {
      x,
      y,
      lean: mix(first.lean, 85, share),
      facing: 1,
      pose: cycle(POSES.flail, POSES.kick, (share * milliseconds) / 260),
    };
  };
  const land = () => {
    effects.dust(shifted(end, 0, size / 2));
    effects.damage(figure, amount);
  };
  return [
    { name: "fall", milliseconds, frameAt, begin: effects.grit },
    { name: "land", milliseconds: 800, frameAt: () => landed, begin: land },
  ];
}

/**
 * A drop that is stopped short, with a bounce, and made good.
 * @param {Move["name"]} name
 * @param {number} depth
 * @param {number} milliseconds
 * @param {Move["begin"]} begin
 * @returns {Move}
 */
function jolt(name, depth, milliseconds, begin) {
  /** @type {FrameAt} */
  const frameAt = (share, first) => {
    const back = (share - 0.25) / 0.75;
    const drop = share < 0.25 ? (share * 4) ** 2 : (1 - ease(back)) * (0.8 + 0.2 * Math.cos(back * 5 * Math.PI));
    const flailing = {
      ...shifted(first, depth * 0.3, first.floor ? 0 : depth),
      lean: first.lean + 22,
      pose: POSES.flail,
    };
    return { ...towards(first, flailing, drop), floor: first.floor };
  };
  return { name, milliseconds, frameAt, begin };
}

/**
 * @param {number} size
 * @param {Move["begin"]} begin
 * @returns {Move}
 */
function flinch(size, begin) {
  /** @type {FrameAt} */
  const frameAt = (share, first) => shifted(first, Math.sin(share * 6 * Math.PI) * (1 - share) * size * 0.1, 0);
  return { name: "hurt", milliseconds: 450, frameAt, begin };
}
