// Every terrain. Each is drawn around the same route, so its shape is always the scene's own.

import { castle, house, tower } from "./buildings.js";
import { cliff, ice, tree } from "./outdoors.js";
import { rigging } from "./rigging.js";
import { cave, pit, shaft } from "./underground.js";

/** @import { View } from "#view" */
/** @import { Child } from "../../dom.js" */
/** @import { Horizon } from "../horizons.js" */
/** @import { Paper } from "../paper.js" */
/** @import { Floor } from "./floors.js" */

/**
 * @typedef {object} Terrain
 * @property {string} colour Of the wall, under its surface.
 * @property {string} trim The colour of its edge and its holds.
 * @property {number} roughness How far its edge strays, in hundredths of a figure.
 * @property {number} [halfWidth] In figures, at its narrowest, if it stands free. Its far side mirrors the route.
 * @property {number} [gap] In figures, to the wall opposite, if it is a hole.
 * @property {boolean} [isNet] What is behind it shows through.
 * @property {string[]} [roof] The colours that it has in place of a sky.
 * @property {Horizon} horizon
 * @property {Floor} floor Its ledges.
 * @property {Floor} [topFloor] Its top, if that is different.
 * @property {(paper: Paper) => Child} behind
 * @property {(paper: Paper) => Child} surface It is cut to the wall's outline.
 * @property {(paper: Paper) => Child} inFront The ground, mostly.
 */

/** @type {Record<View["terrain"], Terrain>} */
export const TERRAINS = { cliff, tower, castle, house, tree, rigging, ice, cave, shaft, pit };
