"""The checks that every game has: which rock they are made against, and what helps or hinders them."""

from topout_rules.core import (
    DOWN,
    NO_CHECK,
    Check,
    Creature,
    Influence,
    Influences,
    Section,
    Table,
    Way,
    chance,
    replace,
)
from topout_rules.engine.local import local

_CARRYING = Influence("carrying", edge=-1)


def on_a_check(creature: Creature, *rolls: str) -> Influences:
    """Their conditions, and what waits for a roll of these kinds: a skill, "climbs", "attacks" or "saves"."""
    bonus = creature.bonus
    waiting = (bonus, *creature.aid) if bonus and (not bonus.on or bonus.on in rolls) else creature.aid
    return creature.conditions_on(*rolls) + waiting


def on_a_save(creature: Creature, *saves: str) -> Influences:
    """Each game says whether a condition that is not narrow bears on it."""
    return tuple(one for one in on_a_check(creature, "saves", *saves) if one.on or one not in creature.conditions)


def on_the_rock(table: Table, creature: Creature, *rolls: str, skill: str = "") -> Influences:
    """What bears on their climb and hold checks."""
    influences = creature.aid
    if creature.conditions or creature.bonus:
        influences = on_a_check(creature, table.rules.skills.standard(skill) or table.rules.climbing_skill, *rolls)
    return (*influences, _CARRYING) if table.anybody_carried and table.passengers(creature) else influences


def climbs_rope(table: Table, creature: Creature, direction: int) -> bool:
    """Whether a move this way is made on the rope, and not on the rock."""
    if not (table.rope_helps and table.on_rope(creature)) or creature.climbs_freely:
        return False
    return direction == DOWN or creature.height != table.rope


@local
def rock_check(table: Table, creature: Creature, direction: int) -> Check:
    """What the rock ahead of them asks, wherever on it the roll comes."""
    return skilled_rock_check(table, creature, direction)[0]


def skilled_rock_check(table: Table, creature: Creature, direction: int) -> tuple[Check, str]:
    """With the best of the rock's skills, and that skill. It is empty where the rock names none."""
    if creature.climb_speed or creature.fly_speed:
        return NO_CHECK, ""
    rules, ahead = table.rules, rock_ahead(table, creature, direction)
    rock, on_rope = as_climbed(table, ahead, climbs_rope(table, creature, direction))
    party = () if creature.foe else table.party_influences
    fail = ahead.fail or table.house.fail or rules.usual_fail(table.house, table.exhausted(creature))

    def with_skill(skill: str) -> Check:
        if skill:
            influences = on_the_rock(table, creature, "climbs", skill=skill) + party
            check = rules.climb_check_with(table, creature, skill, rock, on_rope, influences)
        else:
            check = rules.climb_check(table, creature, rock, on_rope, on_the_rock(table, creature, "climbs") + party)
        return replace(check, fail=fail) if fail and check.dice.count else check

    if creature.foe or not rock.skills:
        return with_skill(""), ""
    checks = {skill: with_skill(skill) for skill in rock.skills}
    best = max(checks, key=lambda skill: (chance(checks[skill]), rules.skills.score(creature, skill)))
    return checks[best], best


def as_climbed(table: Table, rock: Section, on_rope: bool) -> tuple[Section, bool]:
    """What a game is asked about. A rope that has the house's target is plain rock of that target."""
    target = table.house.rope_target
    if on_rope and target is not None and table.rules.difficulty(table.house, rock, False)[0] > 0:
        return Section(rock.length, target=target, skills=rock.skills), False
    return rock, on_rope


def way_ahead(table: Table, creature: Creature, direction: int) -> Way | None:
    """The one that they are on or have chosen, or else the likeliest, and the first on a tie."""
    section = table.wall.section_at(creature.height, direction)
    if not section.ways:
        return None
    held, wanted = section.way_called(creature.way), way_for_all(table, creature, section)
    if wanted and (not held or creature.height in table.wall.edges):
        return wanted
    return held or max(
        section.ways, key=lambda way: chance(rock_check(table, replace(creature, way=way.name), direction))
    )


def way_for_all(table: Table, creature: Creature, section: Section) -> Way | None:
    return None if creature.foe else section.way_called(table.way_for_all)


def rock_ahead(table: Table, creature: Creature, direction: int) -> Section:
    section = table.wall.section_at(creature.height, direction)
    return section.along(way_ahead(table, creature, direction)) if section.ways else section


def hold_check(table: Table, creature: Creature, section: Section | None = None, extra: Influences = ()) -> Check:
    """On the creature's own section, unless another is given."""
    section = section or rock_ahead(table, creature, table.direction)
    return table.rules.hold_check(table, creature, section, on_the_rock(table, creature) + extra)


def must_hold_on(table: Table, creature: Creature) -> bool:
    """Whether only their own grip keeps them on the wall."""
    return (
        table.on_wall(creature)
        and not creature.climbs_freely
        and creature.carried_by is None
        and not table.forbidden_by(creature, "hold on")
    )


def hold_odds(table: Table, creature: Creature) -> float | None:
    """The chance to hold on if struck; None where a blow brings no hold check."""
    if creature.down or not (table.rules.holds_on_when_struck(table.house) and must_hold_on(table, creature)):
        return None
    return chance(hold_check(table, creature))


def skill_check(table: Table, creature: Creature, skill: str, target: int | None = None) -> Check:
    """Any skill or save, by name. With no target, it is against the game's usual one."""
    skills = table.rules.skills
    influences = (on_a_save if skills.is_save(skill) else on_a_check)(creature, skills.standard(skill))
    target = (skills.usual_target or 0) if target is None else target
    return table.rules.skill_check(table, creature, skills.standard(skill), target, influences)
