"""Ready patterns: a clock and its events, for any game, sized by a forecast of the scene in hand."""

from collections import Counter
from collections.abc import Callable, Sequence
from math import ceil, sqrt

from msgspec import Struct

from topout.prepare.parts import Revision, Values, Version, read_version
from topout.storage import Draft
from topout_rules import RuleSet, as_a_word, counted, limits, listed, names_in, tidy, unused
from topout_rules.forecast import Figures, quick_figures

_SIZES = (2, 3, 4, 5, 6, 7, 8, 10, 12, 15, 20, 25, 30, 40, 60, 100)
_FEWEST_FAILURES, _USUAL_ROUNDS = 3, 10
_RISK = 1 / 3
"""A pattern's clock should fill in no more than this share of climbs."""
_NO_RISK = 0.02


class Pattern(Struct, frozen=True):
    title: str
    aside: str
    add: Callable[[Version, int], Revision]
    """Takes a section's index. The change selects the new clock."""
    is_for_a_section: bool = False


def _time_limit(now: Version, section: int) -> Revision:
    name, (size, too_late) = _clock_name(now, "Time"), _rounds_needed(now)
    ending = {"when": f"clock {name}", "do": ["finish Time runs out."]}
    notice = f"The party has {counted(size, 'round')}." + _if_harmless(too_late, f"{name} hardly ever fills")
    return _with_clock(now, now.draft, {"name": name, "size": size, "each_round": True}, [ending], notice)


def _rising_water(now: Version, section: int) -> Revision:
    """It rises at half the party's pace, so that it catches only those who lag."""
    name, wall = _clock_name(now, "Water"), now.scene.wall
    rounds = min(_SIZES[-1] // 2, 2 * _rounds_needed(now)[0])
    rise = wall.unit.rounded(wall.top / rounds) or wall.top
    clock = {"name": name, "size": ceil(wall.top / rise), "each_round": True, "rise": tidy(rise)}
    under: dict[str, object] = {"when": "round", "who": f"under {name}"}
    events: list[Values] = [
        {**under, **_half_drowning(now.rules)},
        {"when": f"clock {name}", "do": ["finish The water reaches the top."]},
    ]
    trial = now.draft.added("clock", clock).added("event", under | {"do": [f"finish {name}"]})
    caught = _forecast(now, trial).endings.get(name, 0)
    notice = f"The water rises {wall.unit.words(rise)} a round." + _if_harmless(
        caught, "it hardly ever reaches anybody"
    )
    return _with_clock(now, now.draft, clock, events, notice)


def _half_drowning(rules: RuleSet) -> Values:
    """It tires where climbing does, and otherwise hurts. A level of exhaustion each round would soon kill."""
    skill = next((save for save in ("constitution", "fortitude") if save in rules.skills.saves), "athletics")
    fatigue = rules.hazards.effect_fields if rules.exertion and rules.hazards else ()
    harm: Values = {fatigue[-1].key: rules.require_hazards().usual_tiring} if fatigue else {"damage": "1d4"}
    return {**_roll(rules, skill, 2 / 3), **harm}


def _alarm(now: Version, section: int) -> Revision:
    """Everybody must be quiet half-way, even if they never slip."""
    name, scene, draft = _clock_name(now, "Alarm"), now.scene, now.draft
    half_way, stealth = scene.wall.unit.rounded(scene.wall.top / 2), _roll(now.rules, "stealth", 0.8)
    noises: list[Values] = [{"when": "fail", **stealth}, {"when": f"height {tidy(half_way)}", **stealth}]
    sleepers = {index: foe.name for index, foe in enumerate(scene.foes) if foe.foe and not foe.foe.appears}
    sleepers = dict(list(sleepers.items())[:20])
    for index in sleepers:
        draft = draft.edited("foe", index, {"waits": True})
    waking = [f"set {as_a_word(foe)} waits no" for foe in sleepers.values()]
    raised: Values = (
        {"text": "The alarm is raised!", "do": waking} if waking else {"do": ["finish The alarm is raised."]}
    )
    events = [*({**noise, "do": [f"tick {as_a_word(name)}"]} for noise in noises), {"when": f"clock {name}", **raised}]
    notice = f"{listed(sleepers.values())} will wait for it." if waking else "With no foe to wake, it ends the scene."
    size, fills = _fitting_size(now, draft, noises)
    notice = f"Failed Stealth fills {name}. {notice}" + _if_harmless(fills, f"{name} hardly ever fills")
    return _with_clock(now, draft, {"name": name, "size": size}, events, notice)


def _skill_challenge(now: Version, section: int) -> Revision:
    name, scene = _clock_name(now, "Failures"), now.scene
    checks = scene.wall.sections[section].checks or max(4, min(10, 2 * len(scene.climbers)))
    draft = now.draft.edited("section", section, {"checks": checks, "together": "shared"})
    failure = {"when": "fail", "section": section + 1}
    size, fills = _fitting_size(now, draft, [failure], _FEWEST_FAILURES)
    events: list[Values] = [
        {**failure, "do": [f"tick {as_a_word(name)}"]},
        {"when": f"clock {name}", "do": ["finish The party has to turn back."]},
    ]
    notice = f"{scene.wall.label(section)} takes {checks} success{'es' * (checks > 1)} before {size} failures."
    notice += _if_harmless(fills, f"{name} hardly ever fills")
    if size > 2 * checks:
        notice += " This party mostly fails there. For a shorter scene, undo, ease the section, and add this again."
    return _with_clock(now, draft, {"name": name, "size": size}, events, notice)


def _roll(rules: RuleSet, skill: str, share: float) -> dict[str, object]:
    """Against that share of the game's usual target, since it comes again and again."""
    usual = rules.skills.usual_target if rules.skills.takes_target(skill) else None
    return {"roll": skill} | ({rules.words.target.lower(): round(usual * share)} if usual else {})


def _clock_name(now: Version, name: str) -> str:
    return unused(name, names_in(now.scene)["clock"])


def _rounds_needed(now: Version) -> tuple[int, float]:
    """Enough for all but the slowest of the climbs that finish, and the share of all climbs that need more."""
    figures = quick_figures(now.scene)
    lengths = sorted(Counter(figures.rounds.histogram).elements())
    enough = max(_SIZES[0], min(_SIZES[-1], lengths[int(len(lengths) * (1 - _RISK))] if lengths else _USUAL_ROUNDS))
    return enough, 1 - sum(length <= enough for length in lengths) / figures.runs


def _fitting_size(now: Version, draft: Draft, causes: Sequence[Values], least: int = 0) -> tuple[int, float]:
    """Of a clock that these tick, and how often it fills. One forecast of the scene tries a clock of each size."""
    sizes, room = [size for size in _SIZES if size >= least], max(1, limits.CLOCKS - len(now.scene.clocks))
    names = {size: _clock_name(now, f"Size {size}") for size in sizes[:: ceil(len(sizes) / room)]}
    clocks = ({"name": name, "size": size} for size, name in names.items())
    events = ({**cause, "do": [f"tick '{name}'" for name in names.values()]} for cause in causes)
    figures = _forecast(now, draft.added("clock", *clocks).added("event", *events))
    fills = {size: figures.clocks[name] for size, name in names.items()}
    # So few runs may flatter a size, so each share is given its standard error.
    safe = (size for size, share in fills.items() if share + sqrt(share * (1 - share) / figures.runs) <= _RISK)
    size = next(safe, max(names))
    return size, fills[size]


def _forecast(now: Version, draft: Draft) -> Figures:
    return quick_figures(read_version(draft, now.folder).scene)


def _if_harmless(share: float, why: str) -> str:
    return f" In this scene it is no threat: {why}." if share < _NO_RISK else ""


def _with_clock(now: Version, draft: Draft, clock: Values, events: Sequence[Values], notice: str) -> Revision:
    return Revision(draft.added("clock", clock).added("event", *events), len(now.scene.clocks), [notice])


PATTERNS = (
    Pattern("A time limit", "the scene ends when the rounds run out", _time_limit),
    Pattern("Rising water", "those under it must save, each round", _rising_water),
    Pattern("An alarm", "failed Stealth fills it, and it wakes the foes", _alarm),
    Pattern("A skill challenge", "so many successes before so many failures", _skill_challenge, is_for_a_section=True),
)
