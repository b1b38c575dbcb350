// A figure's joints. It is 100 high, faces left, and has (0, 0) at its middle. The rock that it holds is at x = -22.

import { between } from "./maths.js";

/** @import { Point } from "./maths.js" */

/** @typedef {(typeof JOINTS)[number]} Joint */
/** @typedef {Record<Joint, Point>} Pose */

const JOINTS = /** @type {const} */ ([
  "head",
  "neck",
  "hip",
  "elbow",
  "hand",
  "farElbow",
  "farHand",
  "knee",
  "foot",
  "farKnee",
  "farFoot",
]);

/** @param {(joint: Joint, index: number) => Point} placeOf */
const poseFrom = (placeOf) =>
  /** @type {Pose} */ (Object.fromEntries(JOINTS.map((joint, i) => [joint, placeOf(joint, i)])));

/**
 * `points` has an x,y for each joint.
 * @param {string} points
 */
function pose(points) {
  const pairs = points.split(" ").map((pair) => pair.split(",").map(Number));
  return poseFrom((_, i) => ({ x: pairs[i][0], y: pairs[i][1] }));
}

export const POSES = {
  stand: pose("-1,-38 0,-22 0,6 7,-8 5,7 -8,-8 -12,5 4,27 8,46 -6,26 -7,46"),
  ready: pose("-1,-38 0,-22 1,6 10,-9 6,6 -11,-7 -25,-8 7,26 13,46 -8,25 -10,46"),
  cheer: pose("0,-38 0,-22 0,6 17,-31 23,-49 -17,-31 -23,-49 7,27 11,46 -7,27 -11,46"),
  reach: pose("5,-36 3,-20 8,9 -10,-9 -21,-20 -11,-34 -21,-51 -13,9 -19,29 -2,29 -18,45"),
  pull: pose("4,-37 2,-21 6,8 -11,-33 -21,-50 -11,-12 -21,-24 -3,28 -18,45 -14,6 -19,26"),
  tired: pose("12,-23 5,-10 8,19 -9,-25 -21,-41 -7,-29 -20,-46 -7,34 -18,50 -11,27 -19,44"),
  limp: pose("-24,14 -16,0 8,-8 -15,20 -13,38 -24,22 -26,38 19,14 17,38 25,10 28,33"),
  lie: pose("36,38 20,40 -6,41 12,45 -2,46 24,30 12,26 -24,30 -40,45 -27,43 -47,45"),
  prone: pose("-34,12 -22,26 6,39 -20,45 -38,46 -27,43 -44,45 27,45 45,36 29,43 47,45"),
  sit: pose("6,2 9,17 14,42 22,29 28,45 -4,16 0,0 -8,26 -20,46 -10,42 -32,46"),
  flail: pose("9,-34 6,-19 -1,8 24,-26 31,-44 -12,-30 -19,-47 -21,13 -27,33 10,28 2,46"),
  kick: pose("9,-34 6,-19 -1,8 25,-16 41,-27 -13,-20 -30,-30 -10,28 -27,39 -20,6 -35,20"),
  fly: pose("-14,-32 -8,-18 5,7 -15,-3 -30,-5 -22,-14 -36,-19 6,28 24,39 17,24 35,31"),
  ride: pose("-4,-32 1,-18 6,8 -12,-12 -25,-14 -12,-18 -25,-20 -12,17 -9,36 -14,13 -14,32"),
};

/**
 * @param {Pose} from
 * @param {Pose} to
 * @param {number} share
 */
export const blend = (from, to, share) => poseFrom((joint) => between(from[joint], to[joint], share));

/**
 * To and fro between two poses, once for each whole number of `turns`.
 * @param {Pose} first
 * @param {Pose} second
 * @param {number} turns
 */
export const cycle = (first, second, turns) => blend(first, second, (1 - Math.cos(turns * 2 * Math.PI)) / 2);

/** @param {Pose} pose */
export const nameOf = (pose) => Object.entries(POSES).find(([, one]) => one === pose)?.[0] ?? "";
