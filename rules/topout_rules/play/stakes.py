"""The commands for a scene's stakes: clocks, checks that the GM calls for, text to be read aloud, and the ending."""

from itertools import takewhile
from typing import Any

from topout_rules.core import (
    NEXT_ROLL,
    Aloud,
    Clock,
    Command,
    Dice,
    Did,
    Field,
    Reaction,
    Refusal,
    Ruling,
    Said,
    Table,
    Values,
    Voice,
    find,
    limits,
    matches,
    missing_for,
    replace,
    with_values,
)
from topout_rules.engine import (
    Ticked,
    begin_roll,
    changes,
    put_clock,
    require_room,
    roll_skill,
    strike_after,
    successes_needed,
    takes_damage,
    tally_of,
    tick,
)
from topout_rules.fields import checked_clock, fields_of, numbers, readers, skill_name
from topout_rules.language import (
    NEW_NAME,
    Line,
    Name,
    Typed,
    Value,
    Word,
    amount_called,
    as_taken,
    first_settings,
    flag,
    number_is_next,
    set_and_rename,
    settings,
    several,
    text_called,
    value,
    verb,
)


class Tick(Command, frozen=True, tag="Tick"):
    clock: int
    """Its id, here and in the other commands."""
    by: int = 1

    def perform(self, table: Table) -> None:
        tick(table, _clock(table, self.clock), self.by)


class AddClock(Ruling, frozen=True, tag="AddClock"):
    values: Values

    def perform(self, table: Table) -> None:
        clocks = table.state.clocks
        require_room(len(clocks), limits.CLOCKS, "clocks")
        unused_id = max([len(table.state.as_written.clocks), *(clock.id + 1 for clock in clocks)])
        clock = with_values(Clock("", 1, id=unused_id), fields_of(table.rules, "clock"), self.values)
        table.state = replace(table.state, clocks=(*clocks, checked_clock(clock, clocks)))
        table.record(Ticked(clock, clock.ticks))


class EditClock(Ruling, frozen=True, tag="EditClock"):
    clock: int
    values: Values

    def perform(self, table: Table) -> None:
        before = _clock(table, self.clock)
        after = with_values(before, fields_of(table.rules, "clock"), self.values)
        if after.size != before.size and after.ticks == before.ticks:
            after = replace(after, ticks=min(after.ticks, after.size))
        put_clock(table, checked_clock(after, table.state.clocks))
        if news := changes(table, "clock", before, self.values):
            public, is_secret = f"{after.name} stands at {after.ticks} of {after.size}.", before.hidden or after.hidden
            table.record(Said(f"{before.name} changes: {news}.", "clock", secret=is_secret, public_text=public))
        if before.hidden and not after.hidden:
            table.record(Ticked(after, after.ticks))


class RemoveClock(Ruling, frozen=True, tag="RemoveClock"):
    clock: int

    def perform(self, table: Table) -> None:
        gone = _clock(table, self.clock)
        table.state = replace(table.state, clocks=tuple(clock for clock in table.state.clocks if clock is not gone))
        table.record(Said(f"{gone.name} no longer counts.", "clock", secret=gone.hidden))


def _clock(table: Table, wanted: int) -> Clock:
    return next(clock for clock in table.state.clocks if clock.id == wanted)


def _clock_named(line: Line) -> int:
    clocks = line.table.state.clocks
    return clocks[line.named([clock.name for clock in clocks], "clock")].id


def _clock_to_tick(line: Line) -> int:
    clocks = line.table.state.clocks
    return clocks[0].id if len(clocks) == 1 and not line.words else _clock_named(line)


def _add_clock(line: Line, name: str, size: str = "", values: Typed = ()) -> AddClock:
    settings = line.changes("clock", [("size", Word(size)), *values] if size else values)
    if "size" not in settings:
        raise Refusal("A clock needs a size, as in: add clock Alarm size 4")
    return AddClock({"name": name, **settings})


def _set_clock(line: Line, clock: int, values: Typed) -> EditClock:
    return EditClock(clock, line.changes("clock", values, _clock(line.table, clock)))


_CLOCK = Name(key="clock", usage="CLOCK", kind="clock", label="Clock", take=_clock_named)
_TICKS = value("by", "±N", Line.sum, numbers.whole(-limits.TICKS, limits.TICKS), "-1 moves it back", "Number of ticks")
_SIZE = replace(value("size", "SIZE", Line.sum, str, "in ticks"), otherwise="", is_next=number_is_next, usual="4")

verb(
    "tick",
    (replace(_CLOCK, take=_clock_to_tick), replace(_TICKS, otherwise="1")),
    Tick,
    "Move a clock on, or back",
    rank=73,
    title="Tick a clock",
    words="tick {clock}[ by {by}]",
)
set_and_rename(
    [_CLOCK],
    settings("clock", "size", "ticks", "each_round", "hidden"),
    _set_clock,
    "Change a clock",
    words="change {clock}: {values}",
)
verb(
    "add clock", (NEW_NAME, _SIZE, first_settings("clock", "each_round", "hidden")), _add_clock, "Add a clock", rank=83
)
verb("remove clock", (_CLOCK,), RemoveClock, "Remove a clock", rank=84)


class CallForChecks(Command, frozen=True, tag="CallForChecks"):
    """It takes no time."""

    who: tuple[int, ...]
    skill: str
    target: int | None = None
    damage: Dice | None = None
    half: bool = False

    def perform(self, table: Table) -> None:
        if not table.in_event and (
            notice := missing_for(table.rules.skills, self.skill, map(table.__getitem__, self.who))
        ):
            table.record(Said(f"The check is of {notice}", "notice", secret=True))
        roll = self.damage and table.roller.throw(self.damage, "The check", "damage", is_damage=True)
        passes = []
        for place, who in enumerate(self.who):
            # An entry each, since one for all would be a secret if any of them were hidden.
            table.record(Did(table[who], "", "check"))
            begin_roll(table, self.who[place + 1 :], self.skill, self.target)
            result = roll_skill(table, who, self.skill, self.target, self.half)
            if not table[who].foe:  # A count of foes might tell of a hidden one.
                passes.append(result.outcome.grade > 0)
            if roll and takes_damage(table, result, self.half):
                strike_after(table, who, roll.total, result, self.half, roll)
        if passes[1:]:
            verdict = "at least half" if sum(passes) >= successes_needed(len(passes)) else "fewer than half"
            words = f"In all, {tally_of(sum(passes), len(passes))}, which is {verdict}."
            table.record(Said(words, "check", is_verdict=True))


def _creatures(line: Line, what: str) -> tuple[int, ...]:
    if not any(word.keyword == "on" for word in line.words):
        raise line.misuse('The word "on" is missing.')
    named: list[int] = []
    while line.upcoming:
        if not line.words[0].quoted and line.words[0].text.endswith(","):
            line.words[0] = line.words[0]._replace(text=line.words[0].text[:-1] or "and")
        if line.keyword("party"):
            named += [climber.id for climber in line.table.climbers if not climber.down]
        elif not line.keyword("and"):
            named.append(line.creature())
    if not named:
        raise line.misuse("There is nobody to roll.")
    return tuple(dict.fromkeys(named))


def known_skills(table: Table) -> list[str]:
    """The game's saves and stats, and the skills that anybody here has."""
    skills, own = table.rules.skills, (skill.name for one in table.creatures.values() for skill in one.skills)
    return list(dict.fromkeys([*skills.saves, *skills.on_sheet, *own]))


def _skill_words(line: Line, what: str) -> str:
    words = takewhile(lambda word: not word.numeric and word.keyword not in ("dc", "tn"), line.upcoming)
    return line.take(what, len(list(words)))


def _skill_field(table: Table) -> Field:
    known = known_skills(table)

    def read(typed: object) -> str:
        """Three letters will do for one that is known, as in "dex"."""
        name = table.rules.skills.standard(skill_name(typed))
        return known[find(name, known, "skill")] if len(name) > 2 and matches(name, known) else name

    return Field("skill", "Skill", read, "a save or any skill", tuple(known), is_open=True)


def _target(line: Line, what: str) -> int | None:
    rules, skill = line.table.rules, line.values["skill"]
    line.keyword("dc", "tn")
    # A scene's own line serves every game, whether or not that wants a target.
    if number_is_next(line) and (rules.skills.takes_target(skill) or not line.takes_rolls):
        return numbers.whole(-100, 1000)(line.sum(what))
    if line.takes_rolls and rules.skills.takes_target(skill):
        raise line.misuse(f"The {rules.words.target} is missing.")
    if number_is_next(line) and any(word.keyword in ("for", "free", "then", "else") for word in line.words):
        raise Refusal(f"{rules.skills.label(skill)} is rolled against its own score here. Leave the target out.")
    return None


def _call_for_checks(line: Line, **values: Any) -> CallForChecks:
    """One total for each of them is their checks, and none is taken for a hold check or a fall in between."""
    check, answers = CallForChecks(**values), list(line.answers())
    first = 1 if check.damage and check.damage.count else 0
    if len(answers) == first + len(check.who) and not any(isinstance(answer, Reaction) for answer in answers):
        answers[first + 1 :] = [one for answer in answers[first + 1 :] for one in (NEXT_ROLL, answer)]
    line.answers_read = answers
    return check


SKILL = Value(key="skill", usage="SKILL", after=("on",), take=_skill_words, field=_skill_field, usual="perception")
TARGET = Value(
    key="target",
    usage="DC",
    take=_target,
    convert=as_taken,
    otherwise="usual",
    is_next=lambda line: "skill" in line.values,
    field=lambda table: Field("target", table.rules.words.target, str, "what the roll must meet"),
)
verb(
    "check",
    (
        several("NAME…|party", "creature", _creatures),
        SKILL,
        TARGET,
        replace(amount_called("damage"), usage="DICE", after=("for",), otherwise="none", usual=""),
        flag("half", lambda line: "damage" in line.values),
    ),
    _call_for_checks,
    "Call for a check or a save, which takes no time",
    rank=72,
    has_rolls=True,
)


class Say(Command, frozen=True, tag="Say"):
    text: str
    about: tuple[int, ...] = ()
    """Those whose names were put into the text, as by @who, here and in other commands."""

    def perform(self, table: Table) -> None:
        table.record(Aloud(self.text, about=tuple(table[who] for who in self.about)))


class Finish(Command, frozen=True, tag="Finish"):
    ending: str | None
    """None takes an ending back."""
    about: tuple[int, ...] = ()

    def perform(self, table: Table) -> None:
        if self.ending == table.state.ending:
            return
        text, about = self.ending or "", tuple(table[who] for who in self.about)
        public = Voice(table.wall, for_players=True).own_words(text, about) if about else ""
        table.state = replace(table.state, ending=self.ending, public_ending=public)
        table.record(Said(text, "ending", headline=text, about=about) if text else Said("The scene goes on."))


def _ending(typed: object) -> str | None:
    return None if (text := readers.text(limits.TEXT, required=True)(typed)) == "none" else text


verb(
    "say",
    (text_called("text", "Everybody reads it, and it goes in the log."),),
    Say,
    "Give the table something to be read aloud",
    rank=74,
    title="Say something",
    words="say “{text}”",
)
verb(
    "finish",
    (
        replace(
            value(
                "ending",
                "TEXT|none",
                Line.text,
                _ending,
                'Everybody reads it, and it goes in the recap. "none" takes an ending back.',
            ),
            is_text=True,
        ),
    ),
    Finish,
    "End the scene with these words, or take an ending back",
    rank=75,
    title="Finish the scene",
    words="finish the scene: “{ending}”",
)
