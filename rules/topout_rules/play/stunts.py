"""A stunt: anything that a creature tries, with any roll, and with lines to follow a success or a failure."""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from typing import ClassVar, NamedTuple

from topout_rules.core import (
    UNROLLED,
    Check,
    Command,
    Cost,
    Creature,
    Did,
    EntryKind,
    FactKind,
    Field,
    Refusal,
    Result,
    Roller,
    RollNeeded,
    Said,
    Table,
    limits,
    listed,
    missing_for,
    replace,
    shown,
)
from topout_rules.engine import (
    Action,
    Blank,
    Fell,
    SoloAction,
    blow_risk,
    can_hold,
    condition_name,
    do_line,
    fall_risk,
    partners_of,
    settle,
    shared,
    skill_check,
    take,
)
from topout_rules.language import (
    ACTOR,
    FREE,
    Line,
    StuntLine,
    Value,
    actor,
    as_taken,
    names_in,
    number_is_next,
    parse_event_line,
    text_called,
)
from topout_rules.play.blows import LetGo, Struck
from topout_rules.play.moving import Leap
from topout_rules.play.rulings import ForEach, PutCondition
from topout_rules.play.stakes import SKILL, TARGET, CallForChecks, Tick


def _lines_after(keyword: str, key: str) -> Value:
    def take_all(line: Line, what: str) -> tuple[str, ...]:
        lines: list[str] = []
        while not lines or line.keyword(keyword):
            if not (line.words and line.words[0].quoted):
                raise line.misuse(f'Put the line after {keyword} in quotes, as in: {keyword} "letgo @who".')
            lines.append(line.take(what))
        return tuple(lines)

    field = Field(key, keyword.capitalize(), str)
    return Value(
        key=key, usage='"LINE"', after=(keyword,), otherwise="", take=take_all, convert=as_taken, field=lambda _: field
    )


def _dc_is_next(line: Line) -> bool:
    return "skill" in line.values and (number_is_next(line) or any(w.keyword in ("dc", "tn") for w in line.words[:1]))


@shared(
    "try",
    "Try a stunt: any roll, with any outcomes",
    taken_by="anybody",
    cost=Cost.ACTION,
    takes=(
        actor(lambda line: line.actor(True, line.text_has_name)),
        text_called("text", 'such as "swings across"'),
        replace(SKILL, otherwise="none"),
        replace(TARGET, key="dc", is_next=_dc_is_next),
        FREE,
        _lines_after("then", "then"),
        _lines_after("else", "otherwise"),
    ),
    title="Try something",
    phrase="try that",
    search_words="stunt something else",
    rank=50,
    letter="x",
)
class Try(SoloAction, frozen=True, tag="Try"):
    text: str = "tries something"
    skill: str | None = None
    """With none, it succeeds."""
    dc: int | None = None
    then: tuple[str, ...] = ()
    otherwise: tuple[str, ...] = ()
    about: tuple[int, ...] = ()

    logged_as: ClassVar[EntryKind] = "stunt"

    def why_not(self, table: Table) -> Refusal | None:
        for keyword, lines in (("then", self.then), ("else", self.otherwise)):
            if len(lines) > limits.EVENT_LINES:
                return Refusal(f"A stunt can have at most {limits.EVENT_LINES} {keyword} lines.")
            for one in rehearsed(table, self.who, lines):
                if one.refusal and not one.is_read:
                    return one.refusal.at(f"{keyword} {shown(one.line)}")
        return super().why_not(table)

    def check(self, table: Table) -> Check | None:
        return skill_check(table, table[self.who], self.skill, self.dc) if self.skill else None

    def play(self, table: Table) -> None:
        result = self._roll(table, self.skill) if self.skill else UNROLLED
        creature = table.spend(self.who, Cost.ACTION)
        if creature.foe:  # As with a shove, it is in place of an attack.
            table.change_foe(self.who, attacks_made=creature.foe.attacks_made + 1)
        about = tuple(table[who] for who in self.about)
        fact: FactKind = "tried" if result.outcome.grade else "failed"
        told = Did(creature, self.text, self.logged_as, about=about, facts=(fact,), is_stunt=True)
        if self.skill:
            verdict = f", and {'succeeds' if result.outcome.grade else 'fails'}"
            told = replace(told, phrase=self.text.rstrip(".!"), then=verdict, result=result)
        table.record(told)
        in_event, table.in_event = table.in_event, True
        for line in self.then if result.outcome.grade else self.otherwise:
            if refusal := do_line(table, partial(_command, table, line, self.who), settle):
                table.record(Said(f"The stunt skips {shown(line)}. {refusal}", "notice", secret=True))
        table.in_event = in_event

    def _roll(self, table: Table, skill: str) -> Result:
        """Whoever is asked for it is told what it is for, and what a failure would bring."""
        creature, skills = table[self.who], table.rules.skills
        if notice := missing_for(skills, skill, [creature]):
            table.record(Said(f"The check is of {notice}", "notice", secret=True))
        try:
            return table.attempt(self.who, skill_check(table, creature, skill, self.dc), skills.purpose(skill))
        except RollNeeded as need:
            table.record(Did(creature, self.text, self.logged_as))
            need.if_failed = self.otherwise
            raise

    def is_listed(self, table: Table) -> bool:
        return not table.state.for_players

    def risk(self, table: Table) -> str:
        return cost_of_failure(table, self.who, self.otherwise)


_FIRST_PERSON = re.compile(r"(i|we|let['’]s)\b", re.IGNORECASE)


@shared(
    "act",
    "Spend an action on anything else",
    takes=(ACTOR, text_called("text", 'such as "drinks a potion"')),
    has_rolls=False,
    title="Do something else",
    phrase="act",
    search_words="potion drink cast spell use item other",
    letter="",
)
class Act(Try, frozen=True, tag="Act"):
    """A stunt with no roll and no outcomes, which is all that a player can start."""

    logged_as = "act"

    def is_listed(self, table: Table) -> bool:
        return table.state.for_players

    def blank(self, table: Table) -> Blank:
        return Blank(f"{table[self.who].name}…", 'Such as "drinks a potion". A question is free. Everybody reads it.')

    def play(self, table: Table) -> None:
        """Words that cannot follow a name are quoted. A question leaves the action for whatever the GM rules."""
        if self.text.endswith("?"):
            about = tuple(table[who] for who in self.about)
            table.record(Did(table[self.who], f"asks: {self.text}", self.logged_as, about=about))
        else:
            Try.play(replace(self, text=f"says: {self.text}") if _FIRST_PERSON.match(self.text) else self, table)


def _command(table: Table, line: str, who: int) -> Command:
    """The stunt has paid for all that its lines do."""
    command = parse_event_line(table, line, who, StuntLine)
    return replace(command, free=True) if isinstance(command, Action) else command


class Rehearsed(NamedTuple):
    line: str
    table: Table
    """As the lines before it have left it."""
    cost: str = ""
    refusal: Refusal | None = None
    is_read: bool = True
    """If it is, a refusal only has it skipped."""


def rehearsed(table: Table, who: int, lines: Sequence[str]) -> Iterator[Rehearsed]:
    """Each line, carried out on a copy. What a roll decides cannot be foreseen, so it is left out for the next."""
    for line in lines:
        after, command = Table(table.freeze(throws=0), Roller("")), None
        after.in_event = True
        try:
            take(after, command := _command(after, line, who))
        except Refusal as refusal:
            yield Rehearsed(line, table, refusal=refusal, is_read=command is not None)
            continue
        yield Rehearsed(line, table, _cost(table, command, after))
        # A name that a line brings in may be a secret, so the players' copy is not to learn it.
        tells = table.state.for_players and names_in(after.freeze(throws=0)) != names_in(table.freeze(throws=0))
        table = table if after.roller.rolls_made or tells else after


def cost_of_failure(table: Table, who: int, lines: Sequence[str]) -> str:
    """A line that names a secret cannot be read at the players' copy, and so adds nothing there."""
    costs = "; ".join(one.cost for one in rehearsed(table, who, lines) if one.cost)
    return costs and f"If it fails: {costs}"


def _cost(table: Table, command: Command, after: Table) -> str:
    """Only harm that anybody could see coming. What is said, noted or set is the GM's to keep."""
    match command:
        case ForEach(commands):
            return "; ".join(filter(None, (_cost(table, one, after) for one in commands)))
        case Struck(who, damage) if not table[who].foe:
            return blow_risk(table, table[who], damage)
        case CallForChecks(damage=damage) if damage and max(command.who) >= 0:
            return f"a roll against {damage} damage"
        case PutCondition(who, condition) if not table[who].foe:
            falls = any(isinstance(one, Fell) and one.creature.id == who for one in after.happenings)
            fall = _fall(table, table[who]) if falls else ""
            return f"{table[who].name} is {condition_name(table.rules, condition)}{fall and f'; {fall}'}"
        case LetGo(who) if not table[who].foe:
            return _fall(table, table[who]) or f"A harmless fall for {table[who].name}"
        case Leap(who) if not table[who].foe and (after[who].height - table[who].height) * table.direction < 0:
            back = f"{table[who].name} goes back to {table.wall.spot(after[who].height)}"
            return "; ".join(filter(None, (back, command.risk(table))))
        case Tick(clock, by) if by > 0:
            return f"{next(one.name for one in table.state.clocks if one.id == clock)} ticks"
    lost = "the rope is lost" if table.rope is not None and after.rope is None else ""
    return "; ".join(filter(None, (lost, command.risk(table) if isinstance(command, Action) else "")))


def _fall(table: Table, climber: Creature) -> str:
    """If it does harm, those who fail to hold their tie go too."""
    risk, tied = (
        fall_risk(table, [climber]),
        [one.name for one in partners_of(table, climber) if can_hold(table, one, climber)],
    )
    return f"{risk}; the tie may pull {listed(tied)} off too" if risk and tied else risk
