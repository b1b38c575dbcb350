"""The editor keeps whole whatever a file holds."""

import pytest

from topout.storage.draft import Draft

WALL = "[[section]]\nlength = 30\n"


@pytest.mark.parametrize("skills", ["skills = {stealth = 3}", "[climber.skills]\nstealth = 3", "skills.stealth = 3"])
def test_skills_stay_with_their_climber_however_they_are_written(skills):
    draft = Draft.of(f'{WALL}[[climber]]\nname = "Ana"\n{skills}\n[[climber]]\nname = "Bo"')
    draft = draft.swapped("climber", 0, 1).edited("climber", 1, {"hp": 9})
    assert draft.toml_tables("climber") == [{"name": "Bo"}, {"name": "Ana", "hp": 9, "skills": {"stealth": 3}}]
    draft = draft.edited("climber", 1, {"skills": {"arcana": 1}, "speed": 5})
    assert draft.toml_table("climber", 1) == {"name": "Ana", "hp": 9, "speed": 5, "skills": {"arcana": 1}}


@pytest.mark.parametrize(
    "ways",
    [
        'way = [{name = "Ivy", dc = 14}, {name = "Pipe"}]',
        '[[section.way]]\nname = "Ivy"\ndc = 14\n[[section.way]]\nname = "Pipe"',
    ],
)
@pytest.mark.parametrize("is_inline", [False, True])
def test_ways_stay_with_their_section_however_they_are_written(ways, is_inline):
    expected = {"length": 9, "way": [{"name": "Ivy", "dc": 14}, {"name": "Pipe"}]}
    inline = 'section = [{length = 9, way = [{name = "Ivy", dc = 14}, {name = "Pipe"}]}, {length = 30}]'
    draft = Draft.of(inline if is_inline else f"[[section]]\nlength = 9\n{ways}\n{WALL}")
    draft = draft.swapped("section", 0, 1).copied("section", 1).edited("section", 2, {"dc": 5})
    assert draft.toml_tables("section") == [{"length": 30}, expected, expected | {"dc": 5}]
    assert draft.removed("section", 1).values()["section"] == [{"length": 30}, expected | {"dc": 5}]
