"""Bounds far above real use. Input beyond them is refused before any work is done."""

CLIMBERS = 100
FOES = 100
SECTIONS = 500
WAYS = 4
FAILURES = 10
CHECKS = 100
"""In a section, as are the ways."""
HAZARDS = 100
EFFECTS = 10
EVENTS = 100
EVENT_LINES = 20
CHAIN = 20
"""Events that each set off the next."""
CLOCKS = 20
TICKS = 100
CONDITIONS = 20
SKILLS = 30
METRES = 10_000
DICE = 100
SIDES = 1000
THROWS = 50_000
"""Different ones, for a check that reads its faces."""
EXPLODING_DICE = 10
GAME_FILE, FORMULA = 20_000, 300
"""In characters."""
FORMULA_VALUE = 1_000_000
GROUPS, RESULTS = 8, 12
"""In a game's file."""
EDGE = 5
ADDED_DICE, ADDED_SIDES = 4, 20
"""In one bonus or condition."""
POINTS = 10_000
ATTACKS = 10
TERMS = 20
"""Numbers or dice in one sum."""
NAME = 80
TEXT = 2000
LINE = 10_000
