"""Ready-made stunts, ours and the GM's own, and one stunt as its form holds it."""

import re
from collections.abc import Mapping
from functools import cache
from importlib.resources import files
from pathlib import Path

import msgspec

from topout.controls import Control
from topout.prepare.events.forms import LineKind, kind_of, line_in_words, line_kinds, one_of, skills_in
from topout.prepare.parts import FormSpec, FormStart, Values, whole_form
from topout.settings import editing, settings_path
from topout.storage import read_as
from topout_rules import (
    SKILL,
    Field,
    Named,
    Reading,
    Refusal,
    Table,
    Try,
    as_a_word,
    as_now_written,
    as_typed,
    capitalised,
    figure,
    foe_part,
    fold,
    in_sentences,
    limits,
    numbers,
    parse_toml,
    readers,
    rehearsed,
    replace,
    shown,
)

_BLANK = re.compile(r"{(climbing|agile|save|dc|held|section|ledge|friend|foe|foe as seen|-?[0-9]{1,4} ?(?:ft|m))}")
_FIRST_OFFERED = ("tick", "leap", "letgo", "struck", "rope", "condition", "bonus")
_NO_OUTCOMES = ("next", "auto", "round", "deathsave", "act")


class ReadyStunt(msgspec.Struct, frozen=True, omit_defaults=True, forbid_unknown_fields=True):
    name: str
    text: str = ""
    words: str = ""
    by: str = ""
    skill: str = ""
    dc: int | None = None
    free: bool = False
    then: tuple[str, ...] = ()
    otherwise: tuple[str, ...] = msgspec.field(default=(), name="else")


class _File(msgspec.Struct, forbid_unknown_fields=True):
    stunt: list[ReadyStunt] = []


def own_stunts_path() -> Path:
    return settings_path().with_name("stunts.toml")


@cache
def _shipped() -> list[ReadyStunt]:
    return _stunts_in(files("topout").joinpath("stunts.toml").read_text("utf-8"))


def _stunts_in(source: str) -> list[ReadyStunt]:
    try:
        return msgspec.convert(parse_toml(source), _File).stunt
    except msgspec.ValidationError as error:
        raise Refusal(f"{error}.") from None


def _own() -> list[ReadyStunt]:
    return read_as(_stunts_in, own_stunts_path()) if own_stunts_path().is_file() else []


def ready_stunts(table: Table, who: int) -> tuple[dict[Control, ReadyStunt], str]:
    """Those that this scene has all the makings of, the GM's own first, and what is wrong with their file."""
    try:
        own, complaint = _own(), ""
    except Refusal as refusal:
        own, complaint = [], f"Your own stunts were skipped. {refusal}"
    names, blanks = {fold(one.name) for one in own}, _blanks(table, who)
    stunts = (*own, *(one for one in _shipped() if fold(one.name) not in names))
    return {
        Control("", "", readers.printable(one.name), words=f"{one.words} {one.name}", runs=form_action(one.name)): one
        for one in stunts
        if all(key in blanks or key[-1] in "tm" for key in _BLANK.findall(repr(one)))
    }, complaint


def form_action(name: str = "", text: str = "", free: bool = False) -> str:
    """The Textual action that opens the form."""
    return f"prompt.stunt({name!r}, {text!r}, {free})"


def _blanks(table: Table, who: int) -> dict[str, str]:
    creature, skills, known = table[who], table.rules.skills, table.rules.conditions
    highest, climbing = max(creature.height, table.rope or 0), table.rules.climbing_skill
    blanks = {
        "climbing": climbing,
        "agile": "agility" if "agility" in skills.on_sheet else "acrobatics",
        "dc": "" if skills.usual_target is None else str(skills.usual_target),
        "save": next(iter(skills.saves), climbing),
        "held": next((rule.name for rule in known.by_name.values() if rule.forbids[:1] == ("move",)), "Held")
        if known
        else "Held 2 slights",
        "section": str(table.section_of(creature) + 1),
        "ledge": figure(min((one for one in table.wall.footholds if one > highest), default=table.wall.top)),
    }
    for friend in table.nearest_first(creature, (one for one in table.climbers if not one.down))[:1]:
        blanks["friend"] = friend.name
    in_sight = (one for one in table.foes if not (one.down or one.hidden))
    for foe in sorted(in_sight, key=lambda one: (one.id != who, table.distance(creature, one)))[:1]:
        blanks |= dict.fromkeys(("foe", "foe as seen"), foe.name)
    return blanks


class StuntDraft:
    """Its lines keep their blanks until they are edited, so they follow whoever is chosen to try it."""

    def __init__(self, table: Table, who: int, stunt: ReadyStunt) -> None:
        self.table, self.who, self._stunt = table, who, stunt
        self._chosen: dict[str, str] = {}
        """The blanks that the form fills: the friend, the foe and the target."""
        self.lines = {"then": list(stunt.then), "else": list(stunt.otherwise)}
        self.who = {one.name: one.id for one in table.creatures.values()}.get(self._filled(stunt.by), who)
        rules, people = table.rules, {str(who): table[who].name for who in table.order}
        skills = ("none", *skills_in(table.freeze(throws=0)))
        skill = replace(SKILL.field(table), options=skills, hint="a save or any skill, or none; ← and → offer some")
        self.fields: tuple[Field, ...] = (
            Field("text", "What", readers.text(limits.TEXT, True), 'Say what they do, such as "swings across".'),
            replace(skill, read=readers.optional(skill.read)),
            Field("dc", rules.words.target, readers.optional(numbers.whole(-100, 1000)), "what the roll must meet"),
            one_of("free", "Free", {"no": "no", "yes": "yes"}, "yes: it takes no action"),
            one_of("who", "Who", people),
        )
        blanks, used = _blanks(table, self.who), repr((stunt.text, self.lines))
        for key, among in (("friend", table.climbers), ("foe", [one for one in table.foes if not one.hidden])):
            if f"{{{key}" in used:
                self.fields += (one_of(key, key.capitalize(), {one.name: one.name for one in among}),)
                self._chosen[key] = blanks[key]
        dc = rules.skills.usual_target if stunt.dc is None else stunt.dc
        self.texts = {
            **self._chosen,
            "text": self.text,
            "skill": self._filled(stunt.skill).replace("_", " ") or "none",
            "dc": "none" if dc is None else str(dc),
            "free": "yes" if stunt.free else "no",
            "who": as_typed(self.fields[4], str(self.who)),
        }

    @property
    def text(self) -> str:
        """The ready-made one, for whoever is named by now."""
        return self._filled(self._stunt.text)

    def _filled(self, text: str, is_a_line: bool = False) -> str:
        table, blanks = self.table, _blanks(self.table, self.who) | self._chosen
        blanks["foe as seen"] = next((foe_part(one).seen_as for one in table.foes if one.name == blanks.get("foe")), "")

        def filling(blank: re.Match[str]) -> str:
            if blank[1][0].isalpha():
                name = blanks.get(blank[1], blank[0])
                return as_a_word(name) if is_a_line and blank[1] in ("friend", "foe") else name
            way = table.direction * (-1 if blank[1].startswith("-") else 1)
            height = table[self.who].height + way * numbers.length(table.wall.unit)(blank[1].lstrip("-"))
            return figure(max(0.0, min(table.wall.top, round(height, 1))))

        return _BLANK.sub(filling, text)

    def _lines(self, branch: str) -> tuple[str, ...]:
        return tuple(self._filled(line, is_a_line=True) for line in self.lines[branch])

    def command(self, texts: Mapping[str, str]) -> Try:
        """From the whole of the form."""
        values = {field.key: field.read(texts[field.key]) for field in self.fields}
        self.who, skill = int(values["who"]), values["skill"]
        self._chosen = {key: values[key] for key in self._chosen if key != "dc"}
        self._chosen["dc"] = "" if values["dc"] is None else str(values["dc"])
        dc = values["dc"] if skill and self.table.rules.skills.takes_target(skill) else None
        lines = self._lines("then"), self._lines("else")
        return Try(self.who, values["text"], skill, dc, *lines, free=values["free"] == "yes")

    def prospects(self, texts: Mapping[str, str]) -> tuple[str, str]:
        """Its cost and odds, or else why it cannot be tried, and then what a failure would bring."""
        table = self.table
        try:
            stunt = self.command({**texts, "text": "tries"})
        except Refusal as refusal:
            return capitalised(str(refusal)), ""
        if refusal_now := stunt.why_not(stunt.with_time_lent(table)):
            return capitalised(str(refusal_now)), ""
        price, check, odds = (
            "Free" if stunt.free else capitalised(stunt.price(table)),
            stunt.check(table),
            stunt.odds(table),
        )
        if not (check and odds):
            return in_sentences(price, "No roll, so it works"), ""
        return in_sentences(price, check.with_its_skill(), odds.requirement or check.what_to_roll()), stunt.risk(table)

    def rows(self, branch: str) -> list[str]:
        """Each line in plain words or, if it would come to nothing, the reason."""
        return [
            f"Nothing: {one.refusal.reason}"
            if one.refusal
            else capitalised(line_in_words(self._reading(one.table, one.line)))
            for one in rehearsed(self.table, self.who, self._lines(branch))
        ]

    def _reading(self, table: Table, line: str) -> Reading:
        return Reading(as_now_written(table), line, self.who)

    def kinds(self) -> list[LineKind]:
        """What an event can do, less what only passes time, with what stunts most often do first."""
        of_events = (kind for part in line_kinds(self.table.rules) for kind in part)
        kinds = (kind for kind in of_events if kind.head not in _NO_OUTCOMES and kind.applies(self.table))
        return sorted(kinds, key=lambda kind: (*_FIRST_OFFERED, kind.head).index(kind.head))

    def line_form(self, branch: str, index: int, kind: LineKind | None = None) -> FormSpec:
        """For the line that is there, or for a new one at the end. With no `kind`, a new one is typed."""
        table, old = self.table, self._lines(branch)[index : index + 1]
        reading = self._reading(table, old[0]) if old else None
        chosen = kind_of(reading) if reading else kind

        def put(answers: Values) -> None:
            self.lines[branch][index : index + 1] = chosen.lines(table, answers) if chosen else [str(answers["line"])]

        if chosen:
            here: dict[Named, str] = {"section": str(table.section_of(table[self.who]) + 1)}
            start = replace(chosen, who="whoever tries").form(table, reading.texts() if reading else None, here)
            start = replace(start, fields=tuple(field for field in start.fields if field.key != "free"))
        else:
            field = Field("line", "Command", readers.text(limits.LINE, True), "as on the : line; @who is whoever tries")
            start = FormStart("Type a command", (field,), {"line": "".join(old)})
        return whole_form(start, put, not old)

    def keep(self, texts: Mapping[str, str]) -> str:
        """Put it in the GM's own file, in place of any there of its name, and say so."""
        stunt, own = self.command(texts), _own()
        is_as_it_was = texts["text"] == self.texts["text"] and self._stunt.name
        renamed = replace(self._stunt, name=capitalised(stunt.text), text=stunt.text, words="")
        kept = replace(
            self._stunt if is_as_it_was else renamed,
            skill=stunt.skill or "",
            dc=stunt.dc,
            free=stunt.free,
            then=tuple(self.lines["then"]),
            otherwise=tuple(self.lines["else"]),
        )
        with editing(own_stunts_path()) as document:
            for place in reversed([place for place, one in enumerate(own) if fold(one.name) == fold(kept.name)]):
                del document["stunt"][place]
            if document.get("stunt"):
                document["stunt"].append(msgspec.to_builtins(kept))
            else:
                document["stunt"] = [msgspec.to_builtins(kept)]
        return f"{shown(kept.name)} is kept, in {own_stunts_path()}."
