"""A scene at a glance: each part in one line, in its game's words, and the view before its first roll."""

from collections.abc import Iterable

from topout_rules import (
    WHOEVER,
    Clock,
    Creature,
    Effect,
    Event,
    Field,
    Hazard,
    RuleSet,
    Scene,
    Section,
    State,
    Table,
    View,
    as_typed,
    blank_creature,
    capitalised,
    cause_of,
    counted,
    failures_in_words,
    fields_for,
    fields_of,
    foe_part,
    label_of,
    listed,
    replace,
    rules_of,
    signed,
    skills_rolled,
    unopened,
    view_of,
)

_THREATENED = {
    "wall": "all on the wall",
    "leader": "the leader",
    "below": "those below",
    "everyone": "everyone",
    "random": "one at random",
}
_ON_ROPE = {"no help": "", "half": "half on the rope", "immune": "not on the rope"}
_FEW_SKILLS = 4


def scene_of(scene: Scene) -> str:
    way = "up" if scene.goal == "top" else "down"
    return f"{scene.wall.unit.spoken(scene.wall.top)} {way}, {scene.rules}"


def progress_of(state: State) -> str:
    table = Table(state)
    if table.over:
        return "finished"
    covered = sum(1 - abs(table.goal_height - climber.height) / state.wall.top for climber in state.climbers)
    return f"round {state.round}, {covered / len(state.climbers):.0%} done"


def settings_of(scene: Scene) -> str:
    defences = fields_of(rules_of(scene), "scene").get("defences")
    return _joined(
        f"{scene.rules} rules",
        f"goal: the {scene.goal}",
        scene.rope is not None and f"rope at {scene.wall.unit.words(scene.rope)}",
        scene.lead and "a leader takes a rope up",
        defences and f"defences: {as_typed(defences, scene.defences)}",
        scene.hide_targets and "targets hidden from the players",
    )


def house_of(scene: Scene) -> str:
    rules = rules_of(scene)
    changed = _changed(fields_for(rules, "house", "scene"), scene.house, rules.house())
    return "; ".join(f"{field.label}: {_value(scene, field, scene.house)}" for field in changed) or "as written"


def section_of(scene: Scene, index: int, with_ways: bool = True) -> str:
    section = scene.wall.sections[index]
    ways = (f"{way.name} ({rock_of(scene, section.along(way))})" for way in section.ways)
    manner = (
        section.traverse and "traverse",
        section.checks and counted(section.checks, "check"),
        section.together and f"together: {section.together}",
    )
    length, ledge = scene.wall.unit.words(section.length), section.ledge and "ledge"
    if section.ways:
        return _joined(
            length, ledge, *manner, f"by {listed(ways, 'or')}" if with_ways else counted(len(section.ways), "way")
        )
    return _joined(f"{length} {rock_of(scene, section, ledge)}", *manner)


def rock_of(scene: Scene, rock: Section, ledge: object = None) -> str:
    rules = rules_of(scene)
    grip = [rock.holds == "large" and "large holds", *rock.conditions] if rules.surface_matters else []
    skills = listed(map(rules.skills.label, rock.skills), "or")
    failure = rock.fail and f"failure: {failures_in_words(rules.unit, rock.fail)}"
    return _joined(rock.slope, *grip, ledge, rules.section_label(scene.house, rock), skills, failure)


def climber_of(scene: Scene, climber: Creature, in_full: bool = False) -> str:
    return _joined(*_stats(scene, climber, blank_creature(rules_of(scene), "climber", scene.start), in_full))


def foe_of(scene: Scene, foe: Creature, in_full: bool = False) -> str:
    own, unit = foe_part(foe), scene.wall.unit
    said_first = ("height", "ranged", "reach", "attack", "damage")
    return _joined(
        f"at {unit.words(foe.height)}",
        "ranged" if own.ranged else f"reach {unit.words(own.reach)}",
        f"{signed(own.attack)} to hit",
        f"{own.damage} damage",
        *_stats(scene, foe, blank_creature(rules_of(scene), "foe"), in_full, said_first),
    )


def hazard_of(scene: Scene, hazard: Hazard) -> str:
    """When and where it comes, and what it does."""
    rules = rules_of(scene)
    numbers = as_typed(fields_of(rules, "hazard")["range"], hazard.range)
    when = _joined(
        f"on {numbers}" if hazard.range else "only when called for",
        hazard.section is not None and f"in {scene.wall.label(hazard.section)}",
    )
    return "; ".join([when, *(effect_of(rules, effect) for effect in hazard.effects)])


def event_of(scene: Scene, event: Event) -> str:
    """What sets it off, and what it does."""
    effects = (effect_of(rules_of(scene), effect) for effect in event.effects if effect != Effect(WHOEVER))
    return "; ".join([when_of(scene, event), *(["text to read"] if event.text else []), *effects, *event.lines])


def when_of(scene: Scene, event: Event) -> str:
    return _joined(
        cause_of(event).in_words(event.when, scene.wall.unit),
        event.section is not None and f"in {scene.wall.label(event.section)}",
        event.way and f"on {event.way}",
        event.once and "once",
        event.secret and "secret",
    )


def clock_of(scene: Scene, clock: Clock) -> str:
    return _joined(
        f"{clock.ticks} of {clock.size}",
        clock.each_round and "ticks each round",
        clock.rise and f"rises {scene.wall.unit.words(clock.rise)} a tick",
        clock.hidden and "hidden",
    )


def effect_of(rules: RuleSet, effect: Effect) -> str:
    """Such as "the leader: Save DC 13 or 1d6 damage"."""
    fields = fields_of(rules, "effect")
    target = "" if effect.target is None else f" {rules.words.target} {effect.target}"
    roll = "" if effect.roll == "none" else f"{capitalised(effect.roll).replace('_', ' ')}{target}"
    harm = _joined(
        effect.damage and f"{effect.damage} damage{' (half on a success)' * effect.half}",
        *(f"{amount} {fields[key].label}" for key, amount in effect.exertion if amount),
        effect.penalty and f"{effect.penalty} off the next climb",
        effect.ledge and "a small ledge",
        _ON_ROPE[effect.rope],
    )
    parts = (
        "" if effect.who == WHOEVER else _THREATENED.get(effect.who, f"those {effect.who}"),
        " or ".join(filter(None, (roll, harm))),
    )
    return ": ".join(filter(None, parts))


def summary(scene: Scene) -> list[str]:
    wall = scene.wall
    parts = {
        f"Wall, {wall.unit.words(wall.top)}, from the ground up": [
            (wall.label(index), section_of(scene, index)) for index in range(len(wall.sections))
        ],
        "Climbers": [(climber.name, climber_of(scene, climber, in_full=True)) for climber in scene.climbers],
        "Foes": [(foe.name, foe_of(scene, foe, in_full=True)) for foe in scene.foes],
        "Hazards": [(hazard.name, hazard_of(scene, hazard)) for hazard in scene.hazards],
        "Clocks": [(clock.name, clock_of(scene, clock)) for clock in scene.clocks],
        "Events": [(label_of(event, number), event_of(scene, event)) for number, event in enumerate(scene.events, 1)],
    }
    lines = [f"{scene.title}: {settings_of(scene)}", f"House rules: {house_of(scene)}"]
    for heading, items in parts.items():
        lines += [f"{heading}:", *(f"  {name}: {facts}" for name, facts in items)] if items else []
    return [*lines, *(notice.text for notice in scene.notices)]


def _stats(scene: Scene, creature: Creature, blank: Creature, in_full: bool, left_out: Iterable[str] = ()) -> list[str]:
    """Its main stats, and whatever else is not the default. Of a whole sheet's skills, those that the scene rolls."""
    if len(creature.skills) > _FEW_SKILLS and not in_full:
        rolled = {*skills_rolled(scene), *(skill for section in scene.wall.sections for skill in section.skills)}
        brief = replace(creature, skills=tuple(skill for skill in creature.skills if skill.name in rolled))
        rest = len(creature.skills) - len(brief.skills)
        more = [counted(rest, "more skill" if brief.skills else "skill")] if rest else []
        return [*_stats(scene, brief, blank, True, left_out), *more]
    fields = [f for f in fields_for(rules_of(scene), creature.kind, "scene") if f.key not in ("name", *left_out)]
    changed = _changed(fields, creature, blank)
    main = [field for field in fields if field.main and field.value_in(creature) is not None]
    return [_fact(scene, field, creature) for field in fields if field in main or field in changed]


def _changed(fields: Iterable[Field], thing: object, blank: object) -> list[Field]:
    return [field for field in fields if field.value_in(thing) != field.value_in(blank)]


def _fact(scene: Scene, field: Field, thing: object) -> str:
    """Such as "Speed 30 ft", "Floats" or "Hands free: no"."""
    value = _value(scene, field, thing)
    if field.value_in(thing) is True:
        return field.label
    return f"{field.label} {value}" if value[0] in "-0123456789" else f"{field.label}: {value}"


def _value(scene: Scene, field: Field, thing: object) -> str:
    text = as_typed(field, field.value_in(thing))
    return f"{text} {scene.wall.unit.symbol}" if field.is_length and text[0].isdecimal() else text


def _joined(*parts: object) -> str:
    return ", ".join(str(part) for part in parts if part)


def preview_of(scene: Scene, selected: int | None = None) -> View:
    """A climb in progress is shown as it stands."""
    if isinstance(scene, State):
        return view_of(scene, selected)
    if scene.climbers:
        return view_of(unopened(scene), selected)
    # A view needs somebody whose turn it is, though the editor's wall may have nobody on it yet.
    stand_in = replace(blank_creature(rules_of(scene), "climber", scene.start), name="?")
    view = view_of(unopened(replace(scene, climbers=(stand_in,))), selected)
    return replace(view, creatures=tuple(creature for creature in view.creatures if creature.id != stand_in.id))
