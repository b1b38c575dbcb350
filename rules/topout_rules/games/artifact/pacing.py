"""Whether a rest gets a climber there sooner. The game's own checks, made at each level of fatigue, give the odds."""

from collections.abc import Callable, Hashable
from functools import lru_cache, partial
from math import ceil

from topout_rules.core.checks import Check
from topout_rules.core.creatures import Condition, Creature, Influences, Skill
from topout_rules.core.dice import fixed
from topout_rules.core.frozen import replace
from topout_rules.core.odds import chance, outcome_odds
from topout_rules.core.rule_set import RuleSet
from topout_rules.core.wall import UP, Section
from topout_rules.games.artifact.checks import attribute_check
from topout_rules.games.artifact.rest_plan import Odds, Place, RestPlan
from topout_rules.games.artifact.sheet import ArtifactSheet, SurvivalBoard, SurvivalHouse, fatigue_gained

_MOST_PLANS = 1000
_LEVELS_AHEAD = 16
"""A plan covers once or twice this many more levels than the climber has."""
_HORIZON = 16
"""In places. What lies more than once or twice this far ahead hardly changes the answer."""

_plans: dict[Hashable, RestPlan] = {}


def rest_check(climber: Creature[ArtifactSheet], influences: Influences) -> Check:
    return attribute_check("Constitution", climber.sheet.constitution, influences)


def rest_before_climbing(rules: RuleSet, board: SurvivalBoard, climber: Creature[ArtifactSheet]) -> bool:
    """For somebody who is free to rest."""
    fatigue, stride = _fatigue_of(board, climber), rules.distance(board, climber, 1)
    if not fatigue.level or stride <= 0:
        return False
    goal = board.goal_height
    places_left = ceil(abs(goal - climber.height) / stride)
    has_help = board.house.rope_helps and bool(board.climbers_at_goal)
    if has_help and board.on_rope(climber) and board.direction == UP:
        places_left = ceil(places_left / 2)  # They will be hauled about as far as they climb.
    beyond = max(0, places_left // _HORIZON - 1) * _HORIZON
    key = (fatigue.key, board.wall, goal, board.rope, board.state.defences, board.party_influences, beyond, has_help)
    plan = _plans.get(key) or _keep(key, _climbing_plan(rules, board, fatigue, stride, beyond, has_help))
    return plan.rests(places_left - beyond, fatigue.level)


def rest_before_helping(
    board: SurvivalBoard,
    helper: Creature[ArtifactSheet],
    check_of: Callable[[Creature[ArtifactSheet]], Check],
    successes: int,
) -> bool:
    fatigue = _fatigue_of(board, helper)
    if not fatigue.level:
        return False
    key = (fatigue.key, check_of(fatigue.at(0)))
    if key not in _plans:
        place = Place(fatigue.odds(check_of, lambda grade: 1), can_rest=True)
        _keep(key, RestPlan([place] * _HORIZON, fatigue.levels, 1, fatigue.rest_rounds(board)))
    return _plans[key].rests(min(successes, _HORIZON), fatigue.level)


def _keep(key: Hashable, plan: RestPlan) -> RestPlan:
    if len(_plans) >= _MOST_PLANS:
        _plans.clear()
    _plans[key] = plan
    return plan


def _climbing_plan(
    rules: RuleSet, board: SurvivalBoard, fatigue: "_Fatigue", stride: float, beyond: int, has_help: bool
) -> RestPlan:
    wall, way, climber, places = board.wall, board.direction, fatigue.at(0), []
    influences = climber.conditions + board.party_influences
    ledges = {ceil(abs(board.goal_height - ledge) / stride) for ledge in wall.ledges}
    by_difficulty: dict[Hashable, list[Odds]] = {}

    def places_moved(in_a_stretch: int, grade: int) -> int:
        return in_a_stretch or max(1, round(rules.distance(board, climber, grade) / stride))

    for left in range(beyond + 1, min(beyond + 2 * _HORIZON, ceil(wall.top / stride)) + 1):
        height = min(wall.top, max(0.0, board.goal_height - way * left * stride))
        on_rope = board.on_rope(replace(climber, height=height))
        helped = on_rope and board.house.rope_helps
        # A move stops at harder rock, so the hardest in each stride has to be rolled for.
        ends = (wall.index_at(height, way), wall.index_at(height + way * stride, -way))
        section = max(
            wall.sections[min(ends) : max(ends) + 1], key=lambda one: rules.difficulty(board.house, one, helped)
        )
        stretches = section.stretch_count(board.house.stages)
        in_a_stretch = max(1, round(section.length / stretches / stride)) if stretches else 0
        difficulty = (rules.difficulty(board.house, section, helped), section.skills, section.ways, in_a_stretch)
        if difficulty not in by_difficulty:
            check_of = _likeliest_climb(rules, board, climber, section, helped, influences)
            by_difficulty[difficulty] = fatigue.odds(check_of, partial(places_moved, in_a_stretch))
        places.append(Place(by_difficulty[difficulty], on_rope or left in ledges))
    return RestPlan(
        places,
        fatigue.levels,
        1 / rules.turn.climbs(board.house),
        fatigue.rest_rounds(board),
        has_help and fatigue.ends_exhausted,
    )


def _likeliest_climb(
    rules: RuleSet, board: SurvivalBoard, fresh: Creature, section: Section, on_rope: bool, influences: Influences
) -> Callable[[Creature[ArtifactSheet]], Check]:
    """The way and the skill that they would choose when fresh."""

    def check_of(rock: Section, skill: str, climber: Creature) -> Check:
        if skill:
            return rules.climb_check_with(board, climber, skill, rock, on_rope, influences)
        return rules.climb_check(board, climber, rock, on_rope, influences)

    choices = (partial(check_of, rock, skill) for rock in section.rocks for skill in rock.skills or ("",))
    return max(choices, key=lambda choice: chance(_simplified(choice(fresh))))


class _Fatigue:
    """A climber's two kinds of fatigue as one level, on the assumption that they go up and down together."""

    def __init__(
        self,
        house: SurvivalHouse,
        sheet: ArtifactSheet,
        uses_rope: bool,
        conditions: tuple[Condition, ...],
        skills: tuple[Skill, ...],
    ) -> None:
        self._steps = fatigue_gained(house, sheet)
        strength, constitution = sheet.str_cdf // self._steps[0], sheet.con_cdf // self._steps[1]
        self.level = max(strength, constitution)
        self._behind = (self.level - strength, self.level - constitution)
        short_of_exhaustion = sheet.constitution // self._steps[1] + self._behind[1] + 1
        self.levels = min(short_of_exhaustion, (self.level // _LEVELS_AHEAD + 2) * _LEVELS_AHEAD)
        self.ends_exhausted = self.levels == short_of_exhaustion
        lasting = tuple(condition for condition in conditions if condition.rounds is None)
        fresh = replace(sheet, str_cdf=0, con_cdf=0)
        self._fresh = Creature("", fresh, uses_rope=uses_rope, conditions=lasting, skills=skills)
        self.key = (fresh, uses_rope, lasting, skills, self._behind, self.levels, house)

    def at(self, level: int) -> Creature[ArtifactSheet]:
        strength, constitution = (max(0, level - n) * step for n, step in zip(self._behind, self._steps, strict=True))
        return replace(self._fresh, sheet=replace(self._fresh.sheet, str_cdf=strength, con_cdf=constitution))

    def odds(
        self, check_of: Callable[[Creature[ArtifactSheet]], Check], places_moved: Callable[[int], int]
    ) -> list[Odds]:
        """By level, for as long as a roll can succeed."""
        by_level = []
        for level in range(self.levels):
            odds = outcome_odds(_simplified(check_of(self.at(level))))
            moves = tuple((places_moved(outcome.grade), share) for outcome, share in odds.items() if outcome.grade)
            if not moves:
                break
            by_level.append(Odds(1 - sum(share for _, share in moves), moves))
        return by_level

    def rest_rounds(self, board: SurvivalBoard) -> float:
        """To shed one level."""
        odds, recovery = outcome_odds(rest_check(self._fresh, ())), board.house.recovery
        shed: float = sum(share * recovery[outcome.grade] for outcome, share in odds.items())
        return max(self._steps) / max(shed, 1e-6)


_cached_fatigue = lru_cache(maxsize=8192)(_Fatigue)


def _fatigue_of(board: SurvivalBoard, climber: Creature[ArtifactSheet]) -> _Fatigue:
    return _cached_fatigue(board.house, climber.sheet, climber.uses_rope, climber.conditions, climber.skills)


def _simplified(check: Check) -> Check:
    """With no words, and with its second roll at the mean, so that its odds are quick to count and often known."""
    second = check.second_roll and ("", fixed((check.second_roll[1].lowest + check.second_roll[1].highest) // 2))
    return replace(check.without_causes(), second_roll=second)
