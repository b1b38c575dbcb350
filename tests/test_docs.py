"""The manual's examples work, and its tables match the product."""

import doctest
import json
import re
import runpy
from pathlib import Path

from support.driver import topout
from topout.settings import Settings, load_settings, settings_path
from topout_rules import read_scene
from topout_rules.forecast.figures import quick_figures

ROOT = Path(__file__).parents[1]
PAGES = {path: path.read_text("utf-8") for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]}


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


def test_every_setting_is_listed():
    listed = re.findall(r"(?m)^\| `([a-z_]+)` \|", PAGES[ROOT / "docs/settings.md"])
    assert set(listed) == set(Settings.__struct_fields__) - {"complaints"}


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


def test_the_generated_parts_are_up_to_date():
    up_to_date = runpy.run_path(str(ROOT / "scripts/make_docs.py"))["up_to_date"]
    stale = {path: text.replace("| `theme` | Choose a theme |", "| Stale |") for path, text in PAGES.items()}
    assert stale != PAGES
    made = up_to_date(stale)
    assert [path.name for path in PAGES if made[path] != PAGES[path]] == [], "Run: python scripts/make_docs.py"


def links_in(page):
    """Each as the file and the heading that it leads to."""
    found = re.findall(r'(?:\]\(|src=")(?!https:)([^)"#]*)#?([^)"]*)', page.read_text("utf-8"))
    return [((page.parent / path).resolve() if path else page, heading) for path, heading in found]


def headings_of(page):
    headings = re.findall(r"(?m)^#+ (.*)", page.read_text("utf-8"))
    return [re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings]


def test_every_link_leads_to_a_file_and_a_heading():
    links = [(page.name, *link) for page in [*PAGES, ROOT / "CHANGELOG.md"] for link in links_in(page)]
    assert [(page, path) for page, path, _ in links if not path.exists()] == []
    assert [(page, heading) for page, path, heading in links if heading and heading not in headings_of(path)] == []


def test_the_readme_links_every_page():
    readme = ROOT / "README.md"
    assert {page.resolve() for page in PAGES if page != readme} <= {path for path, _ in links_in(readme)}
