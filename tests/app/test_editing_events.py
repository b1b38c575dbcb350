"""Events, clocks, ways and patterns in the scene editor, with no screen."""

from pathlib import Path

import pytest

from topout.prepare.editor import SceneEditor, party_skill_form
from topout.prepare.event_editor import EventEditor
from topout.prepare.events.forms import line_in_words, line_kinds
from topout.prepare.events.patterns import PATTERNS
from topout.prepare.events.rows import Item
from topout.prepare.parts import Part
from topout_rules import Refusal, read_scene, rules_called
from topout_rules.engine.causes import CAUSES
from topout_rules.forecast.figures import glance, quick_figures
from topout_rules.scene.party import Party
from topout_rules.scene.review import Reading, trial_table

GAMES = ("5e", "pf2e", "unbound", "artifact", "combined")
TOWER = """rules = "5e"
climber = [{name = "Ana", way = "Ivy"}, {name = "Old Tom"}]
foe = [{name = "Guard"}, {name = "Guard"}]
clock = [{name = "Water", size = 4, rise = 10}]
hazard = [{name = "Tiles", range = "none", damage = 2}]

[[section]]
name = "Foot"
length = 30
dc = 15
[[section.way]]  # the quiet one
name = "Ivy"
[[section.way]]
name = "Pipe"
dc = 10  # rusty

[[section]]
length = 20
way = [{name = "Ivy"}, {name = "Sill"}]

# The flood.
[[event]]
name = "Flood"
when = "clock Water"
who = "under Water"
do = [
    "tick wat -1  # it ebbs",  # a little
    "# not yet",
    "condition Old Tom Wet 2 rounds",
    "set 'Guard 2' waits false",
    "set section Foot dc -2",
    "set way Ivy dc 18",
    "hazard Tiles on @who",
    "check Ana, Old Tom on stealth 12",
    "act Ana holds her breath",
    "set Ana way Ivy",
]

[[event]]
when = "down Ana"
way = "Ivy"
do = '''
say Ana is only a word here.
tie Ana "Old Tom"'''
[[event.effect]]  # cold
who = "under Water"
damage = 1
"""


def opened(text=TOWER):
    Path("scene.toml").write_text(text, "utf-8")
    return SceneEditor.open(Path("scene.toml"))


def small(game):
    rules = rules_called(game)
    values = {
        "section": [{"length": "6 m", "ledge": True}, {"length": "6 m", "way": [{"name": "Ivy"}, {"name": "Pipe"}]}],
        "house": {"angle_dc": [5, 5, 10, 12, 20, 25]},
        "climber": [{"name": "Ana"}, {"name": "O'Neil 2"}],
        **({"foe": [{"name": "Foe"}]} if rules.foes else {}),
    }
    return SceneEditor.new(rules, values=values)


def send(form, **typed):
    if form.fields:
        form.submit({**form.texts, **typed})
    else:
        form.apply({})


def new_event(editor, cause, **typed):
    event = EventEditor(editor, None)
    send(event.cause_form(CAUSES[cause]), **typed)
    return event


def add(event, title, **typed):
    send(next(one for one in event.additions() if one.title == title).form(), **typed)


def test_every_rename_is_followed_and_nothing_else_changes():
    editor = opened()
    names = {"climber": "Party", "clock": "High tide", "section": "Plinth", "hazard": "Slates", "way": "Old vine"}
    for kind, name in names.items():
        send(editor.form(Part(kind, 0)), name=name)
    send(editor.form(Part("climber", 1)), name="Tom")
    send(editor.form(Part("foe", 0)), name="Captain")
    flood, down = editor.scene.events
    assert flood.lines == (
        "tick 'High tide' -1 # it ebbs",
        "condition Tom Wet 2 rounds",
        "set Guard waits false",
        "set section Plinth dc -2",
        "set way 'Old vine' dc 18",
        "hazard Slates on @who",
        "check 'Party' Tom on stealth 12",
        "act 'Party' holds her breath",
        "set 'Party' way 'Old vine'",
    )
    assert (flood.when.name, flood.effects[0].who, down.effects[0].who) == ("High tide", *["under High tide"] * 2)
    assert (down.when.name, down.way, editor.scene.climbers[0].way) == ("Party", "Old vine", "Old vine")
    assert down.lines == ("say Ana is only a word here.", "tie 'Party' Tom")
    comments = ["# the quiet one", "# rusty", "# The flood.", "# a little", "# not yet", "# cold"]
    assert sorted(comments, key=editor.draft.text.index) == comments


def test_a_foe_that_is_known_by_its_number_is_followed_when_it_moves():
    editor = opened()
    editor.move(Part("foe", 1), -1)
    assert editor.scene.events[0].lines[2] == "set Guard waits false"


def test_a_new_name_does_not_take_over_one_that_was_cut_short():
    editor = opened()
    send(editor.form(Part("clock", None)), name="Wat")
    assert editor.scene.events[0].lines[0].startswith("tick Water -1")
    editor.undo()
    editor.copy(Part("clock", 0))
    assert editor.scene.events[0].lines[0].startswith("tick Water -1")


def test_an_event_at_the_foot_of_its_section_moves_with_that_section():
    editor = opened(TOWER + '[[event]]\nwhen = "height 30"\nsection = 2\ntext = "Hello."')
    editor.copy(Part("section", 0))
    assert (editor.scene.events[2].section, editor.scene.events[2].when.height) == (2, 60)


def test_a_line_that_adjusts_a_target_can_go_to_a_game_that_has_none():
    editor = opened(TOWER.partition("# The flood.")[0] + '[[event]]\nwhen = "start"\ndo = ["set section 1 dc -2"]')
    send(editor.form(Part("scene", 0)), rules="artifact")
    assert editor.scene.events[0].lines == ("set section 1 dc -2",)


def test_a_form_gives_a_fault_without_its_place_in_the_file():
    with pytest.raises(Refusal, match=r"^There is no clock called"):
        add(new_event(opened(), "start"), "Type a command", line="tick Doom")


@pytest.mark.parametrize(
    ("part", "message"),
    [
        (Part("climber", 0), "Ana is needed by Flood and Event 2. Change or remove those events first."),
        (Part("foe", 1), "Guard 2 is needed by Flood."),
        (Part("clock", 0), "Water is needed by Flood and Event 2."),
        (Part("section", 0), "Foot is needed by Flood."),
        (Part("hazard", 0), "Tiles is needed by Flood."),
    ],
)
def test_a_removal_says_which_events_stand_in_its_way(part, message):
    editor = opened()
    with pytest.raises(Refusal, match=message):
        editor.remove(part)
    assert not editor.unsaved


def test_another_party_or_a_name_used_twice_says_so_too():
    editor = opened()
    with pytest.raises(Refusal, match="Old Tom is needed by Flood and Event 2"):
        editor.use_party(Party("5e", ({"name": "Ana"},)))
    with pytest.raises(Refusal, match="could not tell two called Ana apart"):
        send(editor.form(Part("foe", 0)), name="Ana")


def test_lines_are_shown_in_plain_words():
    rows = EventEditor(opened(), 0).rows()
    assert [row.facts for item, row in rows.items() if item.kind == "line"][:7] == [
        "Tick Water by -1",
        "Make Old Tom Wet 2 rounds",
        "Wake Guard 2",
        "Change Foot: Own DC -2",
        "Change Ivy: Own DC 18",
        "Bring the hazard Tiles on them",
        "Check Ana Old Tom on stealth 12",
    ]


@pytest.mark.parametrize("game", GAMES)
def test_whatever_can_be_picked_makes_a_line_that_its_form_reads_back(game):
    editor = small(game)
    send(editor.form(Part("clock", None)), name="Clock")
    send(editor.form(Part("climber", 0)), height="7 m")
    typed = {"angle": "overhang", "height": "3", "label": "Dazed", "name": "New one", "skill": "stealth", "to": "2"}
    typed |= {"text": 'Dazed # "so"', "ending": '"Over"', "length": "3", "goal": "bottom", "rope_helps": "no"}
    typed |= {"hidden": "yes", "half": "no", "speed": "5"}
    kinds = {kind.title: kind for part in line_kinds(editor.rules) for kind in part}
    listed = [one.title for one in new_event(editor, "opening").additions() if one.title in kinds]
    assert len(listed) > 45
    for title in listed:
        event = new_event(editor, "opening")
        form = next(one for one in event.additions() if one.title == title).form()
        filled_in = {key: typed.get(key, "Ana @who" if text == "party" else text) for key, text in form.texts.items()}
        send(form, **filled_in)
        if form.fields:
            assert (event.form(Item("line", 0)).title, event.form(Item("line", 0)).texts) == (title, filled_in)
        assert editor.version.reading_of(event.event.lines[0]).head == kinds[title].head
        editor.undo()


@pytest.mark.parametrize("game", GAMES)
def test_every_cause_and_every_effect_can_be_picked(game):
    editor = small(game)
    send(editor.form(Part("clock", None)), name="Water", rise="2")
    for kind in CAUSES:
        add(event := new_event(editor, kind), "Damage", roll="dodge", half="yes", who="those under Water")
        assert (event.event.when.kind, event.event.effects[0].half) == (kind, True)
    for title in ("Call for a roll", "Hinder the next climb", "Choose whom it is for"):
        add(event := new_event(editor, "start"), title)
        assert event.event.effects[0].who == "everyone"


def test_an_event_is_changed_a_row_at_a_time():
    editor = opened()
    flood, down = EventEditor(editor, 0), EventEditor(editor, 1)
    send(flood.form(Item("line", 3)), dc="+3", conditions="wet, slick")
    send(flood.form(Item("line", 0)), by="2")
    assert flood.event.lines[0] == "tick Water 2 # it ebbs"
    assert flood.move(Item("line", 3), -1) == Item("line", 2)
    flood.remove(Item("line", 1))
    assert flood.event.lines[1:3] == ("set section 1 dc +3 conditions 'wet, slick'", "set 'Guard 2' waits false")
    send(down.form(Item("effect", 0)), damage="2d6")
    editor.copy(Part("event", 1))
    editor.move(Part("event", 0), 1)
    assert [str(event.effects[0].damage) for event in editor.scene.events] == ["2d6", "None", "2d6"]
    EventEditor(editor, 0).remove(Item("effect", 0))
    assert not editor.scene.events[0].is_aimed
    assert all(comment in editor.draft.text for comment in ("# a little", "# not yet", "# cold"))


def test_a_line_for_whoever_it_catches_outlasts_a_cause_that_nobody_sets_off():
    add(event := new_event(small("5e"), "fail"), "Make somebody fall")
    send(event.cause_form(CAUSES["start"]))
    assert (event.event.when.kind, event.event.effects[0].who) == ("start", "everyone")


def test_the_ledge_that_is_offered_is_the_one_just_left():
    add(event := new_event(small("5e"), "height", detail="25"), "Take a ledge away")
    assert event.event.lines == ("set section 1 ledge no",)


def test_an_event_keeps_its_last_row():
    add(event := new_event(small("5e"), "start"), "Tie the party together")
    with pytest.raises(Refusal, match="This is all that it does"):
        event.remove(Item("line", 0))


def test_a_foe_that_is_brought_in_waits_unseen_until_then():
    editor = opened()
    add(event := new_event(editor, "opening"), "Bring in a foe", who="every foe")
    assert [(foe.hidden, foe.foe.waits) for foe in editor.scene.foes] == [(True, True)] * 2
    assert (len(event.event.lines), editor.notices) == (2, ["Guard and Guard 2 will wait, unseen, until this event."])


@pytest.mark.parametrize("section", [0, 1])
def test_ways_are_added_changed_moved_and_removed_however_the_file_writes_them(section):
    editor = opened(TOWER.partition("# The flood.")[0])
    send(editor.form(Part("way", None), {"section": section}), name="Crack", dc="20", conditions="wet")
    editor.move(Part("way", 2 * section + 2), -1)
    send(editor.form(Part("way", 2 * section + 1)), dc="same", skill="acrobatics")
    editor.remove(Part("way", 2 * section + 2))
    editor.copy(Part("way", 2 * section + 1))
    ways = [(way.name, way.target, way.conditions, way.skills) for way in editor.scene.wall.sections[section].ways]
    assert ways[1:] == [(name, None, ("wet",), ("acrobatics",)) for name in ("Crack", "Crack 2")]
    assert "# rusty" in editor.draft.text


def test_a_missing_skill_is_given_to_the_whole_party_in_one_form():
    editor = opened()
    skill = editor.scene.notices[-1].missing_skill
    party_skill_form(editor, skill).submit({"0": "3", "1": "-1"})
    assert ([one.skills[0].score for one in editor.scene.climbers], editor.scene.notices) == ([3, -1], ())


def test_a_sections_form_has_stages_only_in_a_scene_that_uses_them():
    editor = small("5e")
    assert "checks" not in [field.key for field in editor.form(Part("section", 0)).fields]
    send(editor.stages_form(1), checks="2")
    assert "checks" in [field.key for field in editor.form(Part("section", 0)).fields]


@pytest.mark.parametrize("game", GAMES)
def test_each_pattern_is_a_risk_and_no_certainty(game, monkeypatch):
    monkeypatch.setattr("topout_rules.forecast.figures._MOST_RUNS", 20)
    editor = small(game)
    for pattern in PATTERNS:
        editor.change(pattern.add(editor.version, 1))
        (share,) = quick_figures(editor.scene).clocks.values()
        assert share <= 0.5, pattern.title
        editor.undo()


def test_an_alarm_is_sized_for_the_scene_with_its_time_limit():
    party = [{"name": f"Thief {number}"} for number in range(5)]
    editor = SceneEditor.new(rules_called("5e"), values={"section": [{"length": 60, "dc": 12}], "climber": party})
    editor.change(PATTERNS[0].add(editor.version, 0))
    send(editor.form(Part("clock", 0)), size="2")
    editor.change(PATTERNS[2].add(editor.version, 0))
    assert 0.05 < quick_figures(editor.scene).clocks["Alarm"] < 0.5


@pytest.mark.parametrize("pattern", PATTERNS, ids=lambda pattern: pattern.title)
@pytest.mark.parametrize(("athletics", "is_told"), [(20, True), (0, False)])
def test_a_pattern_that_cannot_bite_says_so(pattern, athletics, is_told):
    party = [{"name": name, "athletics": athletics, "skills": {"stealth": athletics}} for name in ("Ana", "Bo")]
    editor = SceneEditor.new(rules_called("5e"), values={"section": [{"length": 40, "dc": 10}], "climber": party})
    (notice,) = pattern.add(editor.version, 0).notices
    assert ("no threat" in notice) == is_told


@pytest.mark.parametrize(("dc", "is_told"), [("10", False), ("20", True)])
def test_a_skill_challenge_that_needs_many_failures_says_why(dc, is_told):
    editor = small("5e")
    send(editor.form(Part("section", 1)), dc=dc)
    (notice,) = PATTERNS[-1].add(editor.version, 1).notices
    assert ("mostly fails there" in notice) == is_told


def test_the_verdict_speaks_of_clocks_and_endings():
    editor = small("5e")
    editor.change(PATTERNS[0].add(editor.version, 0))
    send(editor.form(Part("clock", 0)), size="1")
    assert "; Time fills in " in quick_figures(editor.scene).summary
    assert '; "Time runs out" in ' in quick_figures(editor.scene).summary


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("fly_speed @who 30", "for them: fly speed 30"),
        ("climb @who", "for them: climb"),
        ("haul Ana by Bo", "for Ana: haul by Bo"),
        ("tie Ana Bo", "tie Ana Bo"),
        ("remove Bo", "remove Bo"),
    ],
)
def test_a_verb_with_no_words_of_its_own_names_its_doer_first(line, words):
    scene = read_scene('[[section]]\nlength = 40\n[[climber]]\nname = "Ana"\n[[climber]]\nname = "Bo"')
    assert line_in_words(Reading(trial_table(scene), line)) == words


@pytest.mark.parametrize(("length", "dc"), [(20, 14), (100, 13)])
def test_an_alarm_fills_in_no_more_than_one_climb_of_three(length, dc):
    party = [{"name": f"Thief {bonus}", "athletics": bonus, "hp": 32} for bonus in (7, 5, 3, 1, -1)]
    editor = SceneEditor.new(rules_called("5e"), values={"section": [{"length": length, "dc": dc}], "climber": party})
    editor.change(PATTERNS[2].add(editor.version, 0))
    assert 0.1 < glance(editor.scene, 200_000, range(300), 6000).clocks["Alarm"] <= 1 / 3
