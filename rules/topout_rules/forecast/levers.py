"""The ways in which a scene can be made shorter or safer, as lines of the command language."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, groupby, pairwise

from msgspec import Struct

from topout_rules.core import (
    ANGLES,
    DEGREES,
    UP,
    Easing,
    Failures,
    Scene,
    Section,
    State,
    Table,
    figure,
    foe_part,
    grouped,
    listed,
)
from topout_rules.fields import as_typed, fields_of
from topout_rules.forecast.playout import state_of
from topout_rules.language import quote
from topout_rules.play import recovered

_MOST_SECTIONS = 20
"""A change to more of them than this is a new wall, and no help to this one."""
_MOST_METRES_IN_A_STAGE = 50
STAGES = "set house stages yes"


class Tweak(Struct, frozen=True):
    phrase: str
    """What to do, such as "fix a rope at the top"."""
    cost: str
    """What the scene loses by it."""
    lines: tuple[str, ...]
    """With none, it would change nothing."""
    settles_defences: bool = False
    """They are no longer rolled for each run."""


_NOTHING = Tweak("", "", ())


class Setting(Struct, frozen=True):
    weight: int
    """How much of the scene's idea it gives up."""
    tweak: Callable[[Table], Tweak]
    """For the table as the changes before it have left it."""
    adds_a_rope: bool = False


Lever = Sequence[Setting]
"""One way to ease a scene, from its mildest setting to its strongest."""


def levers(scene: Scene) -> list[Lever]:
    """Those that can change this scene, in the order in which they are to be applied."""
    table = Table(state_of(scene))
    surface = [
        [Setting(2, partial(_better_holds, crux_only=True)), Setting(3, partial(_better_holds, crux_only=False))],
        [Setting(3, partial(_clean_rock, crux_only=True)), Setting(4, partial(_clean_rock, crux_only=False))],
        [Setting(2 + 2 * steps, partial(_gentler, steps=steps)) for steps in (1, 2, 3)],
    ]
    own = groupby(table.rules.easings(table.house), key=lambda easing: easing.key)
    everything = [
        [Setting(0, _lead, adds_a_rope=True), Setting(1, _lead_in_stages, adds_a_rope=True)],
        *(surface if table.rules.surface_matters else ()),
        [Setting(5 + 2 * rank, partial(_shorter, parts=parts)) for rank, parts in enumerate((1.5, 2, 3, 4, 6, 10))],
        [Setting(2, _ledge)],
        [Setting(2, _rope, adds_a_rope=True)],
        [Setting(2, _one_roll)],
        [Setting(5, _stages)],
        [Setting(5, _roll_each_section)],
        [Setting(4, _milder_failures)],
        *([Setting(easing.weight, partial(_house_rule, easing=easing)) for easing in easings] for _, easings in own),
        [Setting(2, partial(_no_defences, are_open=scene.defences is None))],
        [Setting(1 + 2 * steps, partial(_weaker_foes, by=steps * table.rules.notch)) for steps in (1, 2, 3)],
        *(([Setting(1, _free_hands)], [Setting(4, _recovery)]) if isinstance(scene, State) else ()),
    ]
    return [settings for lever in everything if (settings := _distinct(table, lever))]


def _distinct(table: Table, lever: Lever) -> Lever:
    by_lines = grouped(lever, lambda setting: setting.tweak(table).lines)
    return [alike[0] for lines, alike in by_lines.items() if lines]


def _rope(table: Table) -> Tweak:
    lines = ("rope top",) if table.rope != table.wall.top else ()
    return Tweak("fix a rope at the top", "the rope takes the fear out of a fall", lines)


def _lead(table: Table) -> Tweak:
    if table.state.lead or table.rope == table.wall.top or table.direction != UP or len(table.climber_ids) < 2:
        return _NOTHING
    return Tweak("send a leader up with a rope", "only the leader climbs unroped", ("set scene lead yes",))


def _lead_in_stages(table: Table) -> Tweak:
    lead, stages = _lead(table), _stages(table)
    lines = lead.lines + stages.lines if lead.lines and stages.lines else ()
    return Tweak(f"{lead.phrase}, {stages.phrase}", f"{lead.cost}; {stages.cost}", lines)


def _stages(table: Table) -> Tweak:
    lengths = [one.length for one in table.wall.sections if not one.stretch_count(table.house.stages)]
    lines = (STAGES,) if lengths and max(lengths) * table.wall.unit.metres <= _MOST_METRES_IN_A_STAGE else ()
    if table.house.roll_each == "section":
        return Tweak("cross each section in one turn", "Speed no longer matters", lines)
    return Tweak("make each section one check", "much hangs on each roll", lines)


def _roll_each_section(table: Table) -> Tweak:
    rolls_moves = table.house.roll_each == "move" and not all(
        one.stretch_count(table.house.stages) for one in table.wall.sections
    )
    lines = ("set house roll_each section",) if rolls_moves else ()
    return Tweak("give each section one hard move", "the other moves need no roll", lines)


def _milder_failures(table: Table) -> Tweak:
    """For a scene that says what a failure does. A game eases its own rule."""

    def is_harsh(fail: Failures | None) -> bool:
        return any(entry.does in ("fall", "slip") or entry.damage for entry in fail or ())

    places = ["house"] if is_harsh(table.house.fail) else []
    for number, section in enumerate(table.wall.sections, 1):
        places += [f"section {number}"] if is_harsh(section.fail) else []
        places += [f"way {quote(way.name)} on {number}" for way in section.ways if is_harsh(way.fail)]
    lines = tuple(f"set {place} fail stay" for place in places) if len(places) <= _MOST_SECTIONS else ()
    return Tweak("let a failure only stop the climber", "a failure only costs time", lines)


def _one_roll(table: Table) -> Tweak:
    rolls_little = (
        table.house.one_roll or table.house.roll_each == "section" or table.rules.turn.climbs(table.house) == 1
    )
    lines = () if rolls_little else ("set house one_roll yes",)
    return Tweak("roll once a turn", "each turn hangs on one roll", lines)


def _house_rule(table: Table, easing: Easing) -> Tweak:
    return Tweak(easing.phrase, easing.cost, (f"set house {easing.key} {easing.value}",))


def _no_defences(table: Table, are_open: bool) -> Tweak:
    lines = tuple(f"defence {name} off" for name in (table.rules.defences if are_open else table.state.defences))
    phrase = "roll no defences for the wall" if are_open else "take away the wall's defences"
    return Tweak(phrase, "the wall has no surprises", lines, settles_defences=True)


def _weaker_foes(table: Table, by: int) -> Tweak:
    lines = tuple(f"set foe {quote(foe.name)} attack {foe_part(foe).attack - by}" for foe in table.foes if not foe.down)
    return Tweak(f"take {by} off the foes' attacks", "the foes are less of a threat", lines)


def _free_hands(table: Table) -> Tweak:
    laden = (climber for climber in table.climbers if not (climber.hands_free or table.done(climber)))
    lines = tuple(f"set climber {quote(climber.name)} hands_free yes" for climber in laden)
    return Tweak("free everybody's hands", "what they hold is put away", lines)


def _recovery(table: Table) -> Tweak:
    lines = ("recover all",) if any(recovered(table.rules, one) != one for one in table.climbers) else ()
    return Tweak("let everybody recover", "their wounds and fatigue are forgotten", lines)


def _better_holds(table: Table, crux_only: bool) -> Tweak:
    settings = {}
    for index, section in _sections(table, crux_only).items():
        if section.target is not None:
            settings[index] = f"{table.rules.words.target.lower()} {section.target - table.rules.notch}"
        elif section.holds != "large":
            settings[index] = "holds large"
    return _on_sections(table, settings, "give {} better holds", "the rock is less of a test")


def _clean_rock(table: Table, crux_only: bool) -> Tweak:
    unsound = {index: one.conditions for index, one in _sections(table, crux_only).items() if one.conditions}
    settings, gone = dict.fromkeys(unsound, "conditions none"), dict.fromkeys(chain(*unsound.values())) or [""]
    return _on_sections(table, settings, "make {} dry and sound", f"the rock is no longer {listed(gone, 'or')}")


def _gentler(table: Table, steps: int) -> Tweak:
    by_angle = {index: section.row for index, section in enumerate(table.wall.sections) if section.target is None}
    row = max(by_angle.values(), default=0) - steps
    if row < 1:
        return _NOTHING
    settings = {index: f"angle {figure(DEGREES[row])}" for index in by_angle if by_angle[index] > row}
    slope = "an overhang" if DEGREES[row] > 90 else ANGLES[row]
    return _on_sections(table, settings, f"ease {{}} to {slope}", "the wall is not so steep")


def _sections(table: Table, crux_only: bool) -> dict[int, Section]:
    difficulty = partial(table.rules.difficulty, table.house)
    hardness = [min(difficulty(rock, False) for rock in section.rocks) for section in table.wall.sections]
    least = max(hardness) if crux_only else min(hardness)
    return {index: one for index, one in enumerate(table.wall.sections) if hardness[index] >= least}


def _on_sections(table: Table, settings: dict[int, str], phrase: str, cost: str) -> Tweak:
    if not 0 < len(settings) <= _MOST_SECTIONS:
        return _NOTHING
    some = listed(map(table.wall.label, settings)) if len(settings) < 3 else f"{len(settings)} sections"
    place = "the wall" if len(settings) == len(table.wall.sections) else some
    return Tweak(phrase.format(place), cost, tuple(f"set section {i + 1} {keys}" for i, keys in settings.items()))


def _shorter(table: Table, parts: float) -> Tweak:
    wall = table.wall
    lengths = [max(1, round(section.length / parts)) for section in wall.sections]
    if sum(lengths) >= wall.top or any(0 < height < wall.top for height in _fixed_heights(table)):
        return _NOTHING
    settings = {index: f"length {length}" for index, length in enumerate(lengths)}
    tweak = _on_sections(table, settings, f"shorten {{}} to {table.length(sum(lengths))}", "it is a smaller climb")
    midway = (foe for foe in table.foes if 0 < foe.height < wall.top)
    moves = (f"set foe {quote(foe.name)} height {round(foe.height / wall.top * sum(lengths))}" for foe in midway)
    return Tweak(tweak.phrase, tweak.cost, tweak.lines and (*tweak.lines, *moves))


def _ledge(table: Table) -> Tweak:
    """Halfway up the longest stretch that has none."""
    wall = table.wall
    foot, head = max(pairwise(sorted(wall.footholds)), key=lambda ends: ends[1] - ends[0])
    middle = (foot + head) / 2
    edge = min(wall.edges, key=lambda edge: abs(edge - middle))
    is_near = abs(edge - middle) <= (head - foot) / 4
    height, lines = (edge, [f"set section {wall.edges.index(edge)} ledge yes"]) if is_near else _split(table, middle)
    return Tweak(f"add a ledge at {table.length(height)}", "a fall is shorter", tuple(lines))


def _split(table: Table, near: float) -> tuple[float, list[str]]:
    """Cut a section in two with a ledge between, unless that would move something that is on its upper part."""
    wall, index = table.wall, table.wall.index_at(near, 1)
    section, lower = wall.sections[index], round(near - wall.edges[index])
    height, heights = wall.edges[index] + lower, [*_fixed_heights(table), *(foe.height for foe in table.foes)]
    in_the_way = any(height <= other <= wall.edges[index + 1] and other != wall.top for other in heights)
    if (
        in_the_way
        or any(wall.edges[index] < event.when.height <= wall.edges[index + 1] for event in table.state.events)
        or section.ways
        or section.checks
        or not 0 < lower < section.length
        or any(hazard.section is not None for hazard in (*table.state.hazards, *table.state.events))
        or any("section" in line.lower() for event in table.state.events for line in event.lines)
    ):
        return height, []
    fields = (field for field in fields_of(table.rules, "section").values() if field.key not in ("length", "name"))
    plain = type(section)(section.length)
    same = [f"{f.key} {as_typed(f, f.value_in(section))}" for f in fields if f.value_in(section) != f.value_in(plain)]
    upper = " ".join([f"add section at {index + 2} length {figure(section.length - lower)}", *same])
    return height, [f"set section {index + 1} length {lower} ledge yes", upper]


def _fixed_heights(table: Table) -> list[float]:
    """Of the climbers, their pitons, the rope and the foes' cues."""
    cues = (foe.foe.appears.height for foe in table.foes if foe.foe and foe.foe.appears)
    heights = (table.rope, *cues, *(height for c in table.climbers for height in (c.height, c.piton)))
    return [height for height in heights if height is not None]
