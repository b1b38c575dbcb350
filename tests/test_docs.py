"""The manual's examples work, and its tables match the product."""

import doctest
import json
import re
import runpy
from pathlib import Path

from support.driver import topout
from topout.settings import load_settings, settings_path
from topout_rules import read_scene
from topout_rules.core.rule_set import default_rules
from topout_rules.forecast.figures import quick_figures
from topout_rules.language.verbs import verbs_of

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]}
KEYS = PAGES[ROOT / "docs/keys.md"]


def examples(kind):
    found = re.findall(rf"```{kind}\n(.*?)```", "".join(PAGES.values()), re.DOTALL)
    assert found
    return found


def test_the_scenes_are_valid():
    assert all(read_scene(example).climbers for example in examples("toml scene"))


def test_each_recipe_has_a_clock_that_may_fill_and_may_not():
    recipes = re.findall(r"```toml scene\n(.*?)```", PAGES[ROOT / "docs/recipes.md"], re.DOTALL)
    scenes = [read_scene(recipe) for recipe in recipes]
    assert [scene.notices for scene in scenes] == [()] * 4
    assert all(0 < share < 0.6 for scene in scenes for share in quick_figures(scene).clocks.values())


def test_the_script_runs():
    assert topout("run", "gull-stair", "-", "--seed", 1, stdin=examples("text script")[0]).stderr == ""


def test_the_settings_load():
    settings_path().parent.mkdir(parents=True)
    settings_path().write_text(examples("toml settings")[0])
    assert load_settings().complaints == []
    assert load_settings().theme == "light"


def test_the_json_is_what_a_climb_prints():
    shown = json.loads(examples("json")[0])
    printed = json.loads(topout("run", "kionis-tree", "-", "--json", stdin="climb 19").stdout)
    assert shown.pop("climbers")[0].items() <= printed["climbers"][0].items()
    assert shown.pop("log")[0].keys() == printed["log"][0].keys()
    assert shown.items() <= printed.items()


def test_the_library_examples():
    results = doctest.testfile(str(ROOT / "docs/library.md"), module_relative=False, encoding="utf-8")
    assert results.failed == 0
    assert results.attempted > 10


def test_the_tables_of_keys_are_up_to_date():
    up_to_date = runpy.run_path(str(ROOT / "scripts/make_keys.py"))["up_to_date"]
    assert up_to_date(KEYS) == KEYS, "Run: python scripts/make_keys.py"
    assert up_to_date(KEYS.replace("| Choose a theme |", "| Stale |")) == KEYS


def test_every_command_is_listed():
    listed = KEYS.replace("\\|", "|")
    assert [
        verb.word for verb in verbs_of(default_rules()).values() if f"`{verb.usage}` | {verb.summary}" not in listed
    ] == []


def test_every_link_leads_somewhere():
    links = [
        (page.parent, link) for page, text in PAGES.items() for link in re.findall(r"\]\((?!https:)([^)#]+)", text)
    ]
    assert [link for folder, link in links if not (folder / link).exists()] == []
