// What each creature looks like. A foe's look is chosen from what the players know: its name, and whether it flies.
// The shapes are in a figure's units. Those of a head are around its middle.

/** @import { CreatureView } from "#view" */

/** @typedef {[className: string, d: string]} Piece */
/**
 * @typedef {object} Look
 * @property {string} name Its class in the style sheet, which has its colours.
 * @property {Piece[]} [head] What a person has on a bare head.
 * @property {Piece[]} [hand] What they hold.
 * @property {Piece[]} [body] The whole of a creature that is no person.
 * @property {string} [wing]
 */

const FEATHERED_WING = "M0 0C6-26 26-46 56-48C54-39 50-35 45-32C49-27 42-20 35-18C37-11 28-6 21-6C19 1 8 4 0 0Z";
const BAT_WING = "M0 0L20-42L62-40Q47-32 50-18Q37-22 32-6Q20-13 12 5Z";
/** @type {Piece} */
const FACE = ["face", "M-10.5 1.5a7 7.5 0 1 1 14 0a7 7.5 0 1 1-14 0z"];
/** @type {Piece} */
const EYE = ["eye", "M-7.3 0.5a1.3 1.3 0 1 1 2.6 0a1.3 1.3 0 1 1-2.6 0z"];
/** @type {Piece} */
const GLARE = ["glare", "M-9-3l6 2.5-5 2.5zM5-3l-6 2.5 5 2.5z"];
/** @type {Piece} */
const HORNS = ["bone", "M-9-4Q-19-12-13-24Q-11-14-3-10ZM9-4Q19-12 13-24Q11-14 3-10Z"];
/** @type {Piece} */
const HOOD = ["hide", "M-13 10Q-16-12 0-15L17-19Q12-8 14 11z"];
/** @type {Piece} */
const KNIFE = ["steel", "M-2 2L-9-22L3-2z"];

/** @type {Look} */
const CLIMBER = { name: "climber", head: [FACE, EYE], wing: FEATHERED_WING };
/** @type {Look} */
const BRIGAND = { name: "brigand", head: [FACE, EYE, ["sash", "M-12 3H11L9 9L-6 15zM10 3l10-3-3 9z"]], hand: [KNIFE] };
/** @type {Look} */
const LOOKOUT = { name: "lookout", head: [FACE, EYE, ["sash", "M-19-4l7-4q2-9 12-9t12 9l7 4z"]], hand: [KNIFE] };
/** @type {Look} */
const BIRD = {
  name: "bird",
  wing: FEATHERED_WING,
  body: [
    ["limbs", "M0 20l-3 26h-8M10 20l2 26h-8"],
    ["hide", "M-28-22q4-16 18-12q8 4 10 16q26 6 44 34l-20-2q-34 22-46-14q-2-10-6-14z"],
    ["beak", "M-27-26q-14 0-15 12l16-1z"],
    ["eye", "M-21-26l7 1-4 4z"],
  ],
};
/** @type {Look} */
const ARCHER = {
  name: "archer",
  head: [HOOD, FACE, EYE],
  hand: [
    ["wood", "M2-32Q-20 0 2 32"],
    ["string", "M2-32V32"],
  ],
};

/** @type {[words: string, look: Look][]} The words are in the singular. */
const NAMED = [
  [
    "spider tarantula ettercap scorpion crab beetle centipede ant crawler insect swarm",
    {
      name: "spider",
      body: [
        [
          "limbs",
          "M-6 16L-30-16-43 20M-6 18L-26 6-33 46M-2 18L-12 24-14 46M2 18L22 26 26 46M0 16L32 2 43 44M0 14L20-22 42-8",
        ],
        ["hide", "M-4 10a20 18 0 1 1 40 0a20 18 0 1 1-40 0zM-24 18a12 11 0 1 1 24 0a12 11 0 1 1-24 0z"],
        ["sash", "M10 0h14l-14 20h14z"],
        ["glare", "M-22 13l6 2-5 4zM-8 13l-6 2 5 4z"],
      ],
    },
  ],
  [
    "bat stirge cloaker darkmantle",
    {
      name: "bat",
      body: [
        ["hide", "M0 0L-22-26-45-12q10 6 8 20q10-8 16 6q10-6 21 10q11-16 21-10q6-14 16-6q-2-14 8-20L22-26z"],
        ["fur", "M-10-12l-3-20 10 11h6l10-11-3 20q6 26-10 40q-16-14-10-40z"],
        ["eye", "M-8-14l6 3-5 3zM8-14l-6 3 5 3z"],
      ],
    },
  ],
  ["bird hawk eagle gull raven crow owl vulture roc harpy griffon griffin peryton falcon", BIRD],
  [
    "dragon drake wyvern wyrm wyrmling lizard basilisk gecko salamander",
    {
      name: "dragon",
      wing: BAT_WING,
      body: [
        ["limbs", "M-8 18l-6 28h-8M14 18l4 28h-8"],
        ["hide", "M-44-20l16-14 14-10-2 10q10 12 12 26q28-4 32 18q12 2 16-16q4 34-22 32q-38 10-42-18q0-16-6-22z"],
        ["glare", "M-31-27l8-2-3 6z"],
      ],
    },
  ],
  [
    "snake serpent viper python worm eel naga vine tentacle",
    {
      name: "serpent",
      body: [
        ["hide", "M-32-26q12-16 28-8q16 12 2 36q-8 16 8 16q30 0 28 18l12 10H-18q-18-8-4-22q-6-14 8-32q4-10-18-10z"],
        ["sash", "M-31-22l-12-3 4 4-4 4z"],
        ["glare", "M-22-31l8 1-4 5z"],
      ],
    },
  ],
  [
    "wolf worg hound dog rat cat lion panther bear owlbear boar goat ape monkey baboon beast yeti",
    {
      name: "beast",
      body: [
        ["limbs", "M-16 16l-4 30h-5M-8 16l2 30h-5M18 16l-2 30h-5M24 14l8 32h-5M28 4q14-4 14-20"],
        ["hide", "M-45-4l14-10 2-14 8 10q12 2 18 12q24-4 33 6q4 20-12 24h-32q-10-6-12-18l-16-2z"],
        ["glare", "M-33-9l8-1-3 5z"],
      ],
    },
  ],
  [
    "ooze slime jelly pudding blob cube ghost wraith spectre specter shadow wisp elemental",
    {
      name: "ooze",
      body: [
        ["hide", "M-40 46q0-14 10-20q-4-56 30-56t30 56q10 6 10 20q-10-8-20 0q-10-8-20 0q-10-8-20 0q-10-8-20 0z"],
        ["eye", "M-20-8l13 5-9 7zM12-8l-13 5 9 7z"],
      ],
    },
  ],
  ["gargoyle golem statue construct", { name: "gargoyle", head: [HORNS, GLARE], wing: BAT_WING }],
  ["devil demon imp fiend mephit quasit", { name: "devil", head: [HORNS, GLARE], wing: BAT_WING }],
  [
    "skeleton zombie ghoul ghast wight lich mummy undead vampire",
    {
      name: "undead",
      head: [
        ["bone", "M-12 0a12 12 0 1 1 24 0l-6 7v7h-13v-7z"],
        ["eye", "M-9-3h6v6h-6zM0-3h6v6h-6zM-4 9h1.5v5h-1.5zM1 9h1.5v5h-1.5z"],
      ],
    },
  ],
  [
    "goblin hobgoblin kobold orc ogre troll gnoll bugbear giant",
    {
      name: "goblin",
      head: [["hide", "M-10-4l-15-7 14 16zM10-4l15-7-14 16z"], GLARE, ["bone", "M-7 9l1-6 3 6zM1 9l2-6 2 6z"]],
      hand: [
        ["wood", "M0 4L-6-16"],
        ["steel", "M-12-14l-2-12 12-3 4 12z"],
      ],
    },
  ],
  ["archer bowman crossbowman sniper ranger hunter scout marksman", ARCHER],
  [
    "cultist zealot priest acolyte mage wizard witch hag sorcerer warlock necromancer monk druid shaman",
    {
      name: "cultist",
      head: [HOOD, ["eye", FACE[1]], GLARE],
      hand: [
        ["wood", "M0 36V-34"],
        ["sash", "M0-48l7 9-7 9-7-9z"],
      ],
    },
  ],
  [
    "guard soldier sentry knight watchman watch captain patrol sergeant warden marine",
    {
      name: "guard",
      head: [FACE, EYE, ["steel", "M-16-2l5-3a11 12 0 0 1 22 0l5 3z"], ["sash", "M-2-16q6-10 16-4q-8 0-10 6z"]],
      hand: [
        ["wood", "M0 38V-42"],
        ["steel", "M0-58l5 17h-10z"],
      ],
    },
  ],
];

/** @param {CreatureView} creature */
export function lookOf({ is_foe: isFoe, name, position, chases }) {
  if (!isFoe) return CLIMBER;
  // The last word says most: a "Giant spider" is a spider.
  for (const word of (name.toLowerCase().match(/[a-z]+/g) ?? []).reverse()) {
    const forms = [word, word.replace(/s$/, "")];
    const named = NAMED.find(([words]) => words.split(" ").some((one) => forms.includes(one)));
    if (named) return named[1];
  }
  return position === "flying" ? BIRD : chases ? BRIGAND : LOOKOUT;
}

/** @param {Look} look */
export const wingOf = (look) => look.wing ?? (look.body ? "" : BAT_WING);
