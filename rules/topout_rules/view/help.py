"""Teamwork and foes in brief, in one game's words. The game's own rules are in its `help`."""

from topout_rules.core import Cost, RuleSet


def rules_help(rules: RuleSet) -> str:
    """Markdown, to follow the game's own help."""
    words, house = rules.words, rules.house()
    action, turn, piton = (rules.turn.price(house, cost) for cost in (Cost.ACTION, Cost.TURN, rules.piton_cost))
    reach, haul, tie = map(rules.unit.words, (rules.arms_reach, rules.haul_distance, house.tie_length))
    how_often = "once between their turns" if rules.reactions_return_with_turn else "once a round"
    own = "".join(f" **{reaction.label}** is a reaction too." for reaction in rules.reactions)
    aid = words.aid or f"the ally's next roll is made with {words.edge(1)}"
    foes = f"""
### Foes

- **A foe's turn** comes after the party's, or by initiative. It attacks a climber in arm's reach if it can, and
  else the nearest in its own reach. With nobody in
  reach, a chaser climbs after the party, and can fall as they can.
- **To hit a foe** ({action}), the player calls out the attack's total and, if that meets
  its {words.defence}, the damage. The players see its health only as a word.
- **A shove** ({action}, within {reach}): the target makes a hold
  check or falls, even from a ledge or the top.
- **A fight at the goal** keeps the climbers there in the turn order, and the scene open, until those foes are down.
- **A hidden foe** has no turn. It comes out when it attacks, or on its cue.
"""
    return f"""\
*Everything from here on is our ruling.*

### Hard moves and failures

- **With the house rule `roll_each` set to `section`**, each section that needs a roll has one hard move, at its middle.
  Only a climb that would pass it is rolled, and a failure ends there.
- **A section, a way or the house rules** can say what a failure brings, in place of the game's own rule: no progress, a
  fall, a slip or arriving anyway, each with any damage.

### Stopping a fall

A fall uses up the faller's turn. The first of these that holds ends it.

1. **The rope** catches everybody who uses it, at or below its anchor. If it is cut, each makes a hold check or falls.
2. **A piton** ({piton}) holds the climber who set it. A fall from above it that nothing
   else stops ends there, with the damage for that drop.
3. **A tie** (free): the nearest partner who is off the ground and within {tie} makes a hold check, with
   {words.edge(1)} if standing, and then the next nearest. If nobody holds and the fall does harm, they all fall.
4. **A catch**, {how_often}: a fit ally off the ground and within {reach} makes a hold check with {words.edge(-1)}.
   After a miss they must hold on too. **{words.float_}** lands the faller unhurt.{own}

### Teamwork

- **Haul** ({turn}): a fit helper who stands at or above the rope's anchor makes a hold check, as for a dry wall with
  large holds. It moves somebody on the rope {haul} toward the goal.
- **Rescue** ({turn}): a hold check takes a climber who cannot go on to the top, if the helper is there, or else to
  the ground.
- **Carry** ({action}, within {reach}): the carrier climbs and holds on with {words.edge(-1)}. They fall together.
  The passenger keeps their actions, for anything that does not move them.
- **Aid** ({action}): {aid}.
- **A stunt** ({action}) is any roll, with any outcomes. Search for the player's own word to find one ready-made.
- **A climb or fly speed** needs no roll and no hold check. A flyer passes ledges, and hazards pass a flyer by.
{foes if rules.foes else ""}"""
