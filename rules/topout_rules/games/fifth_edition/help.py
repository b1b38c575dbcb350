"""The rules in brief, for the app's help."""

HELP = """\
- **A turn** is a move and an action. A climb takes the move, or else the action (Dash), and covers half of Speed, or
  all of a climb speed.
- **Large holds** at 90° or less need no roll while they are dry and sound. *Our ruling:* nor does a rope.
- *Our ruling:* any other climb is an Athletics check. The DC is 5 at 45°, 8 at 60°, 10 at 75°, 15 at 90°, 20 on an
  overhang and 25 on a ceiling, less 5 for large holds. Smooth, wet, slick or loose holds give disadvantage.
- *Our ruling:* a miss moves nothing, and a miss by 5 or more is a fall. A move stops at a ledge, and at harder rock.
- **A fall** is 1d6 for each full 10 vertical feet, and 20d6 at most.
- **Exhaustion** is −2 on d20 rolls and −5 ft of speed for each level.
- **Conditions** such as Restrained and Prone have their effect, and a fall that hurts leaves the faller Prone.
- **At 0 HP** a climber makes death saves, and damage is a failure. Their HP maximum in left-over damage kills.
- **An attack** is d20 against AC. A natural 1 misses, and a natural 20 hits and doubles the damage dice.
- *Our ruling:* to catch or hold a friend is Athletics against the rock's DC, and DC 10 at least.
- Type a roll as its total, or as the die and the bonus: `18+5`.

This work includes material from the System Reference Document 5.2.1 ("SRD 5.2.1") by Wizards of the Coast LLC,
available at https://www.dndbeyond.com/srd. The SRD 5.2.1 is licensed under the Creative Commons Attribution 4.0
International License, available at https://creativecommons.org/licenses/by/4.0/legalcode. We have adapted it.
"""
