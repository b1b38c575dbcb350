"""What a verb declares is enough: one that only this file declares works everywhere, with no more code."""

from pathlib import Path

import pytest

from support.pilot import playing, running
from topout.prepare.editor import SceneEditor
from topout.prepare.event_editor import EventEditor
from topout.prepare.events.forms import LineKind, kind_of
from topout.prepare.events.rows import Item
from topout.prepare.parts import Part
from topout.ui.screens.editors.scene import EditorScreen
from topout_rules import Table, play, read_scene, rules_called, start
from topout_rules.core.creatures import Condition
from topout_rules.core.frozen import replace
from topout_rules.core.happenings import Did
from topout_rules.core.table import Command
from topout_rules.engine.action import SoloAction
from topout_rules.fields import numbers
from topout_rules.language.arguments import ACTOR, ANYBODY, FOE, SECTION, flag, read_arguments, text_called, value
from topout_rules.language.event_lines import parse_event_line
from topout_rules.language.line import Line
from topout_rules.language.verbs import SHARED_VERBS, parse, verb, verbs_of, what_follows
from topout_rules.scene.review import Reading, trial_table

SCENE = """rules = "5e"
climber = [{name = "Ana"}, {name = "Old Tom"}]
foe = [{name = "Guard"}]
clock = [{name = "Alarm", size = 4}]
section = [{name = "Foot", length = 20, way = [{name = "Ivy"}, {name = "Pipe"}]}, {name = "Roof", length = 20}]
event = [{when = "round 2", text = "It rains."}]
"""


class Douse(Command, frozen=True, tag="test.Douse"):
    who: int
    buckets: int
    index: int = 0
    icy: bool = False

    def perform(self, table):
        water = "icy water" if self.icy else "water"
        table.record(Did(table[self.who], f"gets {self.buckets} of {water} from {table.wall.label(self.index)}"))


class Taunt(SoloAction, frozen=True, tag="test.Taunt"):
    foe: int
    words: str = ""

    name, title, summary = "taunt", "Taunt", "Taunt a foe"
    takes = (ACTOR, replace(FOE, after=("at",)), text_called("words", "what they shout"))
    has_rolls = False

    @classmethod
    def uses(cls, table, creature):
        return []

    def resolve(self, table, result):
        table.record(Did(table[self.who], f"shouts {self.words} at", other=table[self.foe]))


@pytest.fixture(autouse=True)
def declared(monkeypatch):
    monkeypatch.setattr(rules_called("5e"), "actions", (*rules_called("5e").actions, Taunt))
    buckets = replace(value("buckets", "N", Line.sum, numbers.whole(1, 9)), usual="1")
    source = replace(SECTION, after=("from",), otherwise="the ground")
    words = "douse {who} with {buckets} buckets[ from {index}]"
    verb("douse", (ANYBODY, buckets, source, flag("icy")), Douse, "Douse somebody", words=words)
    yield
    del SHARED_VERBS["douse"]


def opened(text=SCENE):
    Path("scene.toml").write_text(text, "utf-8")
    return SceneEditor.open(Path("scene.toml"))


def test_their_usage_is_written_for_them():
    verbs = verbs_of(rules_called("5e"))
    assert verbs["douse"].usage == "douse NAME N [from N] [icy]"
    assert verbs["taunt"].usage == "taunt [NAME] at FOE TEXT"


async def test_they_are_completed_and_run_on_the_command_line():
    async with playing(rules="5e", climber=["Ana", "Old Tom"], foe=[{"name": "Guard"}]) as gm:
        await gm.type(":dou<tab>")
        assert "douse NAME N [from N] [icy]   Douse somebody" in gm.text
        await gm.type("ol<tab>1 + 2 i<tab><enter>")
        assert "Old Tom gets 3 of icy water" in gm.text
        await gm.type(":tau<tab>at<tab>g<tab>boo<enter>")
        assert "shouts boo at Guard" in gm.text


async def test_they_are_chosen_filled_in_read_back_and_follow_a_rename():
    editor = opened()
    async with running(lambda: EditorScreen(editor), (100, 30)) as gm:
        await gm.type("<pagedown><pagedown>k<enter>adouse<enter>old<tab>3<tab>roof<tab>y<enter>")
        await gm.type("ataunt<enter>ana<tab><tab>Come down!<enter>")
        assert "Douse Old Tom with 3 buckets from Roof" in gm.text
        assert "For Ana: taunt at Guard Come down!" in gm.text
    editor = opened(editor.draft.text)
    assert editor.scene.events[0].lines == ("douse 'Old Tom' 3 from 2 icy", "taunt Ana at Guard Come down!")
    form = EventEditor(editor, 0).form(Item("line", 0))
    assert form.texts == {"who": "Old Tom", "buckets": "3", "index": "Roof", "icy": "yes"}

    for part, name in ((Part("climber", 1), "Tam"), (Part("foe", 0), "Night watch")):
        editor.form(part).submit({"name": name})
    editor.move(Part("section", 1), 1)
    assert editor.scene.events[0].lines == ("douse Tam 3 from 1 icy", "taunt Ana at 'Night watch' Come down!")
    state = play(start(editor.scene, 1).state, "rename Tam Tim").state
    sentences = [entry.sentence for entry in play(state, "round").log]
    assert {"Tim gets 3 of icy water from Roof.", "Ana shouts Come down! at Night watch."} <= {*sentences}


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("douse", "Ana,Old Tom,Guard"),
        ("douse Ana 2", "from,icy"),
        ("douse Ana 2 from", "Foot,Roof"),
        ("haul Ana", "by"),
        ("haul Ana by", "Ana,Old Tom"),
        ("attack", "Guard"),
        ("tick", "Alarm"),
        ("way", "Ana,Old Tom,Guard,Ivy,Pipe"),
        ("rope", "top,off,cut"),
        ("fly_speed Ana", "by,free"),
        ("tie Ana Old Tom", "party,Ana,Old Tom"),
        ("check Ana", "party,Ana,Old Tom,Guard,on"),
        ("check Ana on stealth 12 for 2d6", "half"),
        ("remove way Ivy", "on"),
        ("set clock Alarm size 3", "name,size,ticks,each_round,hidden,rise"),
        ("say", ""),
        ("nonsense", ""),
    ],
)
def test_what_may_come_next_is_what_the_verb_takes_there(line, words):
    table = Table(start(read_scene(SCENE), 1).state)
    assert ",".join(what_follows(table, line, 0)[1]) == words


def test_a_verb_with_several_forms_offers_each():
    forms, words = what_follows(Table(start(read_scene(SCENE), 1).state), "set ", 0)
    assert set(words) == {"Ana", "Old Tom", "Guard", "section", "way", "clock", "scene", "house"}
    assert "set section N KEY VALUE…" in [form.usage for form in forms]


def test_a_text_that_other_arguments_follow_ends_at_their_keywords_unless_it_is_quoted(monkeypatch):
    takes = (ACTOR, text_called("words", ""), replace(FOE, after=("at",)), flag("free"))
    monkeypatch.setattr(Taunt, "takes", takes)
    monkeypatch.setattr(Taunt, "read", classmethod(lambda cls, line: read_arguments(line, takes)))
    table = Table(start(read_scene(SCENE), 1).state)
    assert parse(table, "taunt Old Tom come down at Guard free")[0] == {
        "who": 1,
        "words": "come down",
        "foe": -1,
        "free": True,
    }
    (line,) = LineKind("taunt").lines(table, {"who": "Ana", "words": "look at #1", "foe": "Guard", "free": "no"})
    assert (line, parse(table, line)[0]["words"]) == ('taunt Ana "look at #1" at Guard', "look at #1")


LINES = """next Ana
attack Guard @who
way Old Tom Ivy
struck @who 2d6 + 1
hit an gu 9/2
haul Ana by "Old Tom"
rope off
tie Ana and Old Tom
leap top
fly_speed Ana 10 m by Old Tom
act Old Tom says "hello #2
heal Guard
check Ana, Guard on sleight of hand dc 12 for 2d6 half
tick
say "a # b"  # why
finish none
recover all
bonus favour
condition @who Wet -2 3 rounds
clear Ana Wet
set Guard hidden waits false alias 'The thing'
set way Ivy on section 1 dc same conditions wet, slick
set Ana way Ivy height +5
rename section Roof The slates
add way Crack to 2 angle 75
add clock Doom 3 hidden
add 'Big Al' hp 9
move Ana to +1
remove clock al""".splitlines()


@pytest.mark.parametrize("line", LINES)
def test_a_line_means_the_same_after_a_trip_through_its_form(line):
    table = trial_table(read_scene(SCENE))
    table.change(0, conditions=(Condition("Wet"),))
    reading = Reading(table, line)
    start = kind_of(reading).form(table, reading.texts(), {})
    (again,) = kind_of(reading).lines(table, {one.key: one.read(start.texts[one.key]) for one in start.fields})
    assert parse_event_line(table, again, 0) == parse_event_line(table, line, 0)
    for length in range(len(line)):  # Nor does completing any start of it fail.
        assert all(what_follows(table, line[:length], 0)[1])
