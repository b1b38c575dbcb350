"""Resting, and whether a rest gets a climber there sooner.

A task is a row of places, one plain success apart, and is solved from its end backward. Fatigue is counted in levels,
of which a failure adds one. The game's own checks, made at each level, give the odds.
"""

from collections.abc import Callable, Hashable, Sequence
from functools import lru_cache, partial
from math import ceil
from typing import Any

from msgspec import Struct

from topout_rules.core import (
    UP,
    Board,
    Check,
    Condition,
    Cost,
    Creature,
    Did,
    Influences,
    Refusal,
    Result,
    RuleSet,
    Section,
    Skill,
    Table,
    chance,
    fixed,
    outcome_odds,
    replace,
)
from topout_rules.engine import SoloAction, on_a_save
from topout_rules.games.artifact.survival import (
    ArtifactSheet,
    SurvivalBoard,
    SurvivalHouse,
    attribute_check,
    fatigue_gained,
)

_WAIT_FOR_A_LEDGE, _WAIT_FOR_RESCUE = 10, 3
"""The rounds that somebody who is worn out on bare rock can expect to hang there."""


class RollOdds(Struct, frozen=True):
    """Of one roll."""

    failure: float
    moves: tuple[tuple[int, float], ...]
    """Each is a number of places, and its chance."""


_NO_ROLL = RollOdds(0.0, ((1, 1.0),))


class Spot(Struct, frozen=True):
    odds: Sequence[RollOdds]
    """By level. Past the last, they are exhausted or cannot succeed."""
    can_rest: bool


class RestPlan:
    def __init__(
        self, places: Sequence[Spot], levels: int, roll_rounds: float, rest_rounds: float, has_rescuer: bool = False
    ) -> None:
        """`places` start next to the end. A roll takes `roll_rounds`, and shedding a level takes `rest_rounds`."""
        self._places, self._levels, self._has_rescuer = places, levels, has_rescuer
        self._roll_rounds, self._rest_rounds = roll_rounds, rest_rounds
        self._rounds = [[0.0] * (levels + 1)]
        """By places left and then by level."""
        self._rests: dict[int, list[bool]] = {}

    def rests(self, places_left: int, level: int) -> bool:
        """For somebody who is free to rest now."""
        if places_left not in self._rests:
            while len(self._rounds) < places_left:
                nearer = len(self._rounds)
                self._rounds.append(self._solve(nearer, self._places[nearer - 1].can_rest)[0])
            self._rests[places_left] = self._solve(places_left, can_rest=True)[1]
        return self._rests[places_left][min(level, self._levels)]

    def _solve(self, places_left: int, can_rest: bool) -> tuple[list[float], list[bool]]:
        """By level: the expected rounds from this place, and whether they start with a rest."""
        by_level, rest = self._places[places_left - 1].odds, self._rest_rounds
        rounds, rests = [0.0] * (self._levels + 1), [False] * (self._levels + 1)
        if not by_level:
            return rounds, rests  # Nobody gets past this place, so it is as good as the end.
        worn_out, rolls = len(by_level), self._rolls(places_left, by_level)
        once_rested = _resting_off_failures(rolls[0], by_level[0], rest)
        for level in range(worn_out, self._levels + 1):
            rounds[level] = _WAIT_FOR_A_LEDGE + level * rest + once_rested
            if self._has_rescuer and worn_out == self._levels:  # Only the exhausted are rescued.
                rounds[level] = min(rounds[level], _WAIT_FOR_RESCUE)
        for level in reversed(range(worn_out)):
            odds = by_level[level]
            rounds[level] = rolls[level] + odds.failure * rounds[level + 1]
            if can_rest:
                rounds[level] = min(rounds[level], _resting_off_failures(rolls[level], odds, rest))
        if can_rest:
            for level in range(1, self._levels + 1):
                if rest + rounds[level - 1] < rounds[level]:
                    rounds[level], rests[level] = rest + rounds[level - 1], True
        return rounds, rests

    def _rolls(self, places_left: int, by_level: Sequence[RollOdds]) -> list[float]:
        """By level: the time of one roll, and of all that follows its successes."""
        rolls = []
        for level, odds in enumerate(by_level):
            rounds = self._roll_rounds
            for places, share in odds.moves:
                if places < places_left:
                    rounds += share * self._rounds[places_left - places][level]
            rolls.append(rounds)
        return rolls


def _resting_off_failures(roll: float, odds: RollOdds, rest: float) -> float:
    return (roll + odds.failure * rest) / (1 - odds.failure)


_LEVELS_AHEAD = 16
"""A plan covers once or twice this many more levels than the climber has."""
_HORIZON = 16
"""In places. What lies more than once or twice this far ahead hardly changes the answer."""


@lru_cache(maxsize=2000)
def _kept(*_under: Hashable) -> dict[Hashable, Any]:
    """A store for plans, or for the odds in them. Both are worked out at a board, which cannot be a key itself."""
    return {}


def rest_check(climber: Creature[ArtifactSheet], influences: Influences) -> Check:
    return attribute_check("Constitution", climber.sheet.constitution, influences)


def rest_before_climbing(rules: RuleSet, board: SurvivalBoard, climber: Creature[ArtifactSheet]) -> bool:
    """For somebody who is free to rest."""
    fatigue = _fatigue_of(board, climber)
    if not fatigue.level or (stride := rules.distance(board, climber, 1)) <= 0:
        return False
    goal = board.goal_height
    places_left = ceil(abs(goal - climber.height) / stride)
    has_help = board.house.rope_helps and bool(board.climbers_at_goal)
    if has_help and board.on_rope(climber) and board.direction == UP:
        places_left = ceil(places_left / 2)  # They will be hauled about as far as they climb.
    beyond = max(0, places_left // _HORIZON - 1) * _HORIZON
    plans = _kept(fatigue.key, board.wall, goal, board.rope, board.state.defences, board.party_influences, has_help)
    plan: RestPlan = plans.get(beyond) or plans.setdefault(
        beyond, _climbing_plan(rules, board, fatigue, stride, beyond, has_help)
    )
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
    plans: dict[Hashable, RestPlan] = _kept(fatigue.key)
    if (check := check_of(fatigue.at(0))) not in plans:
        places = [Spot(fatigue.odds(check_of, lambda grade: 1), can_rest=True)] * _HORIZON
        plans[check] = RestPlan(places, fatigue.levels, 1, fatigue.rest_rounds(board))
    return plans[check].rests(min(successes, _HORIZON), fatigue.level)


def _climbing_plan(
    rules: RuleSet, board: SurvivalBoard, fatigue: "_Fatigue", stride: float, beyond: int, has_help: bool
) -> RestPlan:
    wall, direction, climber, places = board.wall, board.direction, fatigue.at(0), []
    influences = climber.conditions_on("climbs", "strength") + board.party_influences
    ledges = {ceil(abs(board.goal_height - ledge) / stride) for ledge in wall.ledges}
    by_difficulty: dict[Hashable, list[RollOdds]] = {}

    def places_moved(in_a_stretch: int, grade: int) -> int:
        return in_a_stretch or max(1, round(rules.distance(board, climber, grade) / stride))

    for left in range(beyond + 1, min(beyond + 2 * _HORIZON, ceil(wall.top / stride)) + 1):
        height = min(wall.top, max(0.0, board.goal_height - direction * left * stride))
        on_rope = board.on_rope(replace(climber, height=height))
        helped = on_rope and board.house.rope_helps
        # A move stops at harder rock, so the hardest in each stride has to be rolled for.
        ends = (wall.index_at(height, direction), wall.index_at(height + direction * stride, -direction))
        section = max(
            wall.sections[min(ends) : max(ends) + 1], key=lambda one: rules.difficulty(board.house, one, helped)
        )
        stretches = section.stretch_count(board.house.stages)
        in_a_stretch = max(1, round(section.length / stretches / stride)) if stretches else 0
        hardness = rules.difficulty(board.house, section, helped)
        difficulty = (hardness, section.skills, section.ways, section.fail, in_a_stretch)
        if difficulty not in by_difficulty:
            check_of = _likeliest_climb(rules, board, climber, section, helped, influences)
            known, check, moved = (
                _kept(fatigue.key, in_a_stretch),
                check_of(climber),
                partial(places_moved, in_a_stretch),
            )
            by_difficulty[difficulty] = known[check] = known.get(check) or fatigue.odds(check_of, moved)
        hard_moves = [board.house.hard_move(wall, index) for index in range(min(ends), max(ends) + 1)]
        is_rolled = any(one is None or 0 <= (one - height) * direction < stride for one in hard_moves)
        odds = by_difficulty[difficulty] if is_rolled else [_NO_ROLL] * fatigue.levels
        places.append(Spot(odds, on_rope or left in ledges))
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
        check = rules.climb_check_with(board, climber, skill, rock, on_rope, influences)
        return replace(check, fail=rock.fail or board.house.fail)

    choices = (
        partial(check_of, rock, skill) for rock in section.rocks for skill in rock.skills or (rules.climbing_skill,)
    )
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
    ) -> list[RollOdds]:
        """By level, for as long as a roll can get them on. A failure that arrives counts as a plain success."""
        by_level = []
        for level in range(self.levels):
            odds = outcome_odds(_simplified(check_of(self.at(level))))
            moves = tuple((places_moved(one.grade or 1), share) for one, share in odds.items() if one.gets_on)
            if not moves:
                break
            by_level.append(RollOdds(1 - sum(share for _, share in moves), moves))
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


def _board(table: Board[Any, Any]) -> SurvivalBoard:
    """Only a game with these stats has the action."""
    return table


class Rest(SoloAction, frozen=True, tag="Rest"):
    name, title = "rest", "Rest"
    summary, search_words = "Rest, standing or on rope", "catch breath recover shake out"
    key, footer, cost = "r", "Rest", Cost.TURN

    def why_not(self, table: Table) -> Refusal | None:
        climber = table[self.who]
        if table.on_wall(climber) and not (table.on_rope(climber) or climber.down):
            return Refusal(f"{climber.name} is clinging: resting needs a ledge or the rope.", "rope")
        return super().why_not(table)

    def check(self, table: Table) -> Check:
        return rest_check(_board(table)[self.who], on_a_save(table[self.who], "constitution"))

    def resolve(self, table: Table, result: Result) -> None:
        sheet = _board(table)[self.who].sheet
        shed = min(_board(table).house.recovery[result.outcome.grade], max(sheet.str_cdf, sheet.con_cdf))
        sheet = replace(sheet, str_cdf=max(0, sheet.str_cdf - shed), con_cdf=max(0, sheet.con_cdf - shed))
        phrase = f"rests, and sheds {shed} fatigue" if shed else "rests, and is no better for it"
        table.record(Did(table.change(self.who, sheet=sheet), phrase, "rest", result=result))

    def is_listed(self, table: Table) -> bool:
        sheet = (board := _board(table)).creatures[self.who].sheet
        return bool(sheet.str_cdf or sheet.con_cdf) and any(board.state.house.recovery)

    def beats_climbing(self, table: Table) -> bool:
        climber = (board := _board(table)).creatures[self.who]
        if (table.on_wall(climber) and not table.on_rope(climber)) or climber.climbs_freely:
            return False
        return table.exhausted(climber) or rest_before_climbing(table.rules, board, climber)

    def beats_helping(self, table: Table, check_of: Callable[[Creature], Check], successes: int) -> bool:
        helper = _board(table)[self.who]
        return table.exhausted(helper) or rest_before_helping(_board(table), helper, check_of, successes)
