"""The rules in brief, for the app's help."""

HELP = """\
- **Climb** is one of a turn's three actions: Athletics against the DC. A success moves 5 ft, and 5 more for each full
  20 ft of Speed over 20. A critical success moves 5 more. A failure moves nothing, and a critical failure is a fall.
- *Our ruling:* the DC is 10 at 45°, 12 at 60°, 15 at 75°, 20 at 90°, 25 on an overhang and 30 on a ceiling, less 5 for
  large holds. Smooth, wet, slick and loose holds add 2 each. On a rope it is 15 at most. A move stops at a ledge, and
  at harder rock.
- **A climbing kit** halves the distance, and a DC 5 flat check then turns a fall into a plain failure.
- **Grab an Edge** is Reflex or Acrobatics against the rock's DC. A success with a hand free, or a critical success,
  stops the fall. The reaction comes back when its owner's next turn starts.
- **Flying** is at half Speed going up, and at double going down.
- **A fall** of more than 5 vertical feet deals half its length, and 750 at most.
- **Conditions** such as Frightened 2 and Grabbed have their effect, and a fall that hurts leaves the faller Prone.
- **At 0 HP** a climber is dying, and their turn is a recovery check. Dying 4 is dead.
- **Aid** is Athletics against DC 15, for +2, +1, nothing or −1 on the next skill check.
- **A climber on the wall** is off-guard, for −2 AC. A foe's second Strike in a row is at −5, and later ones at −10
  (−4 and −8 if it is agile).
- *Our ruling:* to catch or hold a friend is Athletics against the rock's DC, and DC 10 at least.
- Type a roll as its total, or as the die and the bonus: `18+9`.

Pathfinder Second Edition is published by Paizo, which has not endorsed Topout.
"""
