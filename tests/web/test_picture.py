"""The picture on the players' page, in a real browser."""

from contextlib import closing, suppress
from itertools import combinations, count, cycle
from typing import get_args

import pytest
from msgspec import json
from playwright.sync_api import expect

from support.web import PHONE, TV, is_inside
from topout.climb.players import PlayersScene
from topout.climb.questions import waiting_questions
from topout.climb.session import Session
from topout.storage.records import Attempt
from topout.storage.scenes import SAMPLES, load_scene
from topout_rules import Question, Table, parse
from topout_rules.core.state import TerrainName, WeatherName

PHONE_ON_ITS_SIDE = {"width": 844, "height": 390}
ALIKE = ["Kioni", "Kira", "Kit", "Ki", "Wim", "William M", *(f"Climber {number}" for number in range(1, 15))]
# A figure's box leaves out its halo and its wings.
BOXES = """(selector) => [...document.querySelectorAll(selector)].map((element) => {
  const { x, y, width, height } = element.getBoundingClientRect();
  return { x, y, width, height, who: element.closest("[data-who]")?.dataset.who };
})"""
FIGURES, TAGS = ".figure .outline", ".tag rect"
_CLIMB_NUMBERS = count()


@pytest.fixture(scope="module")
def lasting_page(open_lasting_page):
    return open_lasting_page()


@pytest.fixture
def page(lasting_page):
    lasting_page.set_viewport_size(PHONE)
    return lasting_page


@pytest.fixture
def show(climb):
    """Start a climb, and wait until the page has drawn it."""

    def show_(page, *lines, **keys):
        title = f"Climb {next(_CLIMB_NUMBERS)}"
        session = climb(*lines, title=title, **keys)
        expect(page).to_have_title(f"{title} · Topout")
        wait_for_drawing(page)
        return session

    return show_


def wait_for_drawing(page):
    page.evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))")


def at_each_size(page):
    """Yields the picture's box."""
    for viewport in (PHONE, PHONE_ON_ITS_SIDE, TV):
        page.set_viewport_size(viewport)
        wait_for_drawing(page)
        yield page.locator("#cliff").bounding_box()


def boxes(page, selector):
    return page.evaluate(BOXES, selector)


def overlap(a, b):
    spans = (("x", "width"), ("y", "height"))
    return all(min(a[at] + a[size], b[at] + b[size]) - max(a[at], b[at]) > 0.5 for at, size in spans)


def figure(page, who):
    return page.locator(f'.figure[data-who="{who}"]')


def body_of(page, who):
    return next(box for box in boxes(page, FIGURES) if box["who"] == str(who))


def all_at(height, names=ALIKE):
    return [{"name": name, "height": height, "hp": 200} for name in names]


def test_each_terrain_and_each_weather_has_a_picture_of_its_own(page, show):
    walls, skies = set(), set()
    sections = [{"length": 8, "angle": 60, "ledge": True}, {"length": 3, "angle": "ceiling"}, {"length": 9}]
    session = show(page, section=sections)
    for key, names, seen, layers in (
        ("weather", get_args(WeatherName), skies, ("#sky", "#weather")),
        ("terrain", get_args(TerrainName), walls, ("#rock",)),
    ):
        for name in reversed(names):
            session.do(f"set scene {key} {name}")
            expect(page.locator("#cliff")).to_have_attribute(f"data-{key}", name)
            seen.add("".join(page.locator(layer).inner_html() for layer in layers))
        assert len(seen) == len(names)


def test_a_high_wall_costs_no_more_shapes_than_a_tv_can_draw(page, show):
    page.set_viewport_size(TV)
    for terrain, weather in zip(get_args(TerrainName), cycle(get_args(WeatherName))):
        show(page, terrain=terrain, weather=weather, section=[{"length": 1000}], climber=all_at(500, ["Ana"]))
        assert page.locator("#rock *, #sky *, #weather *").count() < 250, terrain
        assert len(page.locator("#rock").inner_html()) < 200_000, terrain


@pytest.mark.parametrize(("motion", "moving"), [("reduce", 0), ("no-preference", 1)])
def test_rain_stands_still_with_reduced_motion(open_page, show, motion, moving):
    page = open_page(reduced_motion=motion)
    show(page, weather="storm")
    assert page.evaluate("document.getElementById('cliff').getAnimations({ subtree: true }).length") == moving


def test_a_foe_looks_like_what_the_players_call_it(page, show):
    looks = {"Giant spider": "spider", "Goblin archer": "archer", "Cultists": "cultist", "Combatant": "lookout"}
    unknown = [{"name": "Xorn", "fly_speed": 9, "height": 9}, {"name": "Grell", "chases": True}]
    show(page, foe=[*({"name": name} for name in looks), *unknown, {"name": "Vampire", "alias": "Bat"}])
    for index, look in enumerate([*looks.values(), "bird", "brigand", "bat"]):
        assert f"as-{look}" in figure(page, -1 - index).get_attribute("class")


def test_nobody_in_a_crowd_is_under_another_or_another_s_tag(page, show):
    wall = [{"length": 10, "ledge": True}, {"length": 12}, {"length": 4, "angle": "overhang"}]
    for terrain, height, size in (
        ("shaft", 0, 20),
        ("ice", 10, 20),
        ("tree", 17, 20),
        ("pit", 24, 9),
        ("tower", 26, 20),
    ):
        show(page, terrain=terrain, section=wall, climber=all_at(height, ALIKE[:size]))
        for picture in at_each_size(page):
            drawn = boxes(page, f"{FIGURES}, {TAGS}")
            assert len(drawn) == size * 2
            assert not [(a, b) for a, b in combinations(drawn, 2) if a["who"] != b["who"] and overlap(a, b)]
            assert all(is_inside(box, picture) for box in drawn), (terrain, picture)


def test_no_word_is_too_small_to_read_and_no_initials_repeat(page, show):
    show(page, climber=all_at(5), section=[{"length": 40, "name": "Slab"}])
    for _ in at_each_size(page):
        sizes = page.eval_on_selector_all("#cliff text", "(all) => all.map((one) => getComputedStyle(one).fontSize)")
        assert min(float(size.removesuffix("px")) for size in sizes) >= 12
        for names in (".tag", "#creatures .badge"):
            assert len(set(page.locator(names).all_text_contents())) == len(ALIKE)


def test_a_damage_number_stays_on_whoever_was_hurt(open_page, show):
    page = open_page(reduced_motion="no-preference")
    session = show(page, climber=all_at(0, ALIKE[:5]))
    page.evaluate("document.addEventListener('animationstart', (event) => event.target.getAnimations()[0].pause())")
    session.do("struck Kit 120")
    expect(page.locator(".damage")).to_have_text("−120")
    expect(page.locator("#cliff.moving")).to_have_count(0)
    page.locator(".damage").evaluate("(number) => { number.getAnimations()[0].currentTime = 1200; }")
    (number,) = boxes(page, ".damage")
    assert [box["who"] for box in boxes(page, FIGURES) if overlap(box, number)] == ["2"]


def test_a_banner_keeps_off_whoever_it_announces(page, show):
    session = show(page, climber=all_at(29.5, ["Thessaly of the Long Valley", "Bo"]))
    session.do("climb Thessaly 20")
    expect(page.locator("#headline")).to_contain_text("Thessaly")
    for picture in at_each_size(page):
        banner = page.locator("#headline").bounding_box()
        assert is_inside(banner, picture)
        assert not [box for box in boxes(page, f"{FIGURES}, {TAGS}") if overlap(box, banner)]


def test_only_those_who_climbed_to_the_bottom_cheer(page, show):
    show(page, "descend Ana 20", "letgo Bo", goal="bottom", climber=[*all_at(0.5, ["Ana"]), *all_at(9, ["Bo"])])
    expect(figure(page, 0)).to_have_attribute("data-pose", "cheer")
    expect(figure(page, 1)).to_have_attribute("data-pose", "sit")


def test_a_faller_stays_in_the_air_while_a_friend_rolls_to_catch(page, show):
    session = show(page, climber=all_at(20, ["Ana", "Bo"]))
    with suppress(Question):
        session.take(Attempt(*parse(Table(session.state), "letgo Bo catch Ana"), table_dice=True))
    assert waiting_questions(session.save, session.now)[0].who == "Ana"
    expect(figure(page, 1)).to_have_attribute("data-pose", "flail")
    expect(figure(page, 0)).not_to_have_attribute("data-pose", "flail")


def test_the_camera_stays_with_the_party_on_a_distant_foe_s_turn(page, show):
    archer = {"name": "Archer", "height": 300, "ranged": True}
    show(page, "end Ana", "end Bo", "end Cy", section=[{"length": 300}], foe=[archer])
    expect(page.locator(".figure.foe.active")).to_have_count(1)
    assert all(is_inside(body_of(page, who), page.locator("#cliff").bounding_box()) for who in range(3))
    expect(page.locator("#above")).to_contain_text("Archer 300 m")


# It draws each scene, and paints the rock alone on a canvas, since a browser's hit test knows nothing of a bad clip.
IN_THE_SKY_OR_CUT_OFF = """async (json) => {
  const cliff = document.querySelector("#cliff");
  const picture = (window.picture ??= new (await import("./picture/picture.js")).Picture(cliff));
  await new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)));
  const { x, y, width, height } = cliff.getBoundingClientRect();
  const canvas = new OffscreenCanvas(width, height).getContext("2d", { willReadFrequently: true });
  const found = { checked: 0, faults: [] };
  for (const [step, scene] of JSON.parse(json).entries()) {
    picture.show(scene, undefined, []);
    const [rock, image] = [document.querySelector("#rock").cloneNode(true), new Image()];
    Object.entries({ width, height }).forEach((size) => rock.setAttribute(...size));
    image.src = `data:image/svg+xml,${encodeURIComponent(new XMLSerializer().serializeToString(rock))}`;
    await image.decode();
    canvas.clearRect(0, 0, width, height);
    canvas.drawImage(image, 0, 0);
    for (const { id, name, position } of scene.view.creatures) {
      const body = document.querySelector(`.figure[data-who="${id}"] .outline`).getBoundingClientRect();
      const isInside = body.x >= x && body.y >= y && body.right <= x + width && body.bottom <= y + height;
      if (!isInside || !["climbing", "clinging"].includes(position)) continue;
      const gap = body.height / 10; // Whoever is on the very edge is seen from the side, with the rock at their hands.
      const { data } = canvas.getImageData(body.x - x - gap, body.y - y, body.width + gap, body.height);
      found.checked += 1;
      if (!data.some((value, i) => i % 4 === 3 && value === 255)) found.faults.push([step, name]);
    }
    for (const label of document.querySelectorAll("#marks .label")) {
      const { left, right } = label.getBoundingClientRect();
      if (left < x || right > x + width) found.faults.push([step, label.textContent]);
    }
  }
  return found;
}"""


def scenes_of(sample):
    """One for each step that moves somebody, as Space plays it to the end."""
    with closing(Session.unsaved(load_scene(SAMPLES[sample]), 1)) as session:
        scenes = {}
        while not Table(session.state).over and session.now.number < 400:
            session.do("next")
            places = tuple((one.height, one.way) for one in Table(session.state).creatures.values())
            scenes[places] = scenes.get(places) or PlayersScene.of(session.save)
        return json.encode(list(scenes.values())).decode()  # Playwright is slow to send anything but text.


@pytest.fixture(scope="module")
def page_with_no_climb(lasting_server, open_lasting_page):
    return open_lasting_page(lasting_server.addresses[0], bypass_csp=True)


@pytest.mark.parametrize("sample", SAMPLES)
def test_in_every_sample_climbers_have_rock_behind_them_and_labels_stay_in_the_picture(page_with_no_climb, sample):
    found = page_with_no_climb.evaluate(IN_THE_SKY_OR_CUT_OFF, scenes_of(sample))
    assert found["checked"]
    assert found["faults"] == []


def test_a_traverse_runs_sideways(page, show):
    page.set_viewport_size(TV)
    wall = [{"length": 10}, {"length": 12, "traverse": True}, {"length": 10, "checks": 3}]
    show(page, section=wall, climber=[*all_at(12, ["Ana"]), *all_at(20, ["Bo"])])
    near, far = (figure(page, who).evaluate("(figure) => figure.getCTM().f") for who in (0, 1))
    assert near == far
    assert body_of(page, 1)["x"] > body_of(page, 0)["x"] + 100
    expect(page.locator("#marks")).to_contain_text("traverse")
    expect(page.locator("#marks")).to_contain_text("3 checks")


def test_whoever_is_far_along_a_traverse_is_pointed_to(page, show):
    party = [*all_at(150, ["Ana"]), *all_at(20, ["Bo"]), *all_at(280, ["Cy"])]
    show(page, section=[{"length": 300, "traverse": True}], climber=party)
    picture = page.locator("#cliff").bounding_box()
    assert [tag["who"] for tag in boxes(page, TAGS) if overlap(tag, picture)] == ["0"]
    expect(page.locator("#below")).to_have_text("◀ Bo 20 m")
    expect(page.locator("#above")).to_have_text("▶ Cy 280 m")


def test_somebody_who_hangs_from_a_tie_is_on_a_taut_line_under_their_holder(page, show):
    show(page, "tie Ana Bo", "struck Bo 200 20", climber=[*all_at(20, ["Ana"]), *all_at(15, ["Bo"])])
    expect(figure(page, 1)).to_have_attribute("data-pose", "limp")
    (line,) = boxes(page, ".tie.taut")
    assert overlap(line, body_of(page, 0))
    assert overlap(line, body_of(page, 1))


def test_those_on_a_way_are_drawn_on_it(page, show):
    page.set_viewport_size(TV)
    ways = [{"name": "Drainpipe", "dc": 10}, {"name": "Ivy", "dc": 14}, {"name": "Rungs", "dc": 5}]
    chosen = {"Ana": "Rungs", "Bo": "Drainpipe", "Cy": "Ivy"}
    lines = [line for name, way in chosen.items() for line in (f"way {name} {way}", f"climb {name} 19")]
    show(page, *lines, rules="5e", roll_each="move", section=[{"length": 60, "way": ways}])
    for who, way in enumerate(chosen.values()):
        label = page.locator(".label", has_text=way).bounding_box()
        assert overlap(body_of(page, who), label | {"y": 0, "height": TV["height"]})
    assert body_of(page, 1)["x"] < body_of(page, 2)["x"] < body_of(page, 0)["x"], "The first way is on the left."


@pytest.mark.parametrize(("name", "kind"), [("The flood", "water"), ("Flames", "fire")])
def test_water_or_fire_rises_over_those_below_its_level(page, show, name, kind):
    clocks = [{"name": name, "size": 5, "rise": 5}, {"name": "Tide", "size": 5, "rise": 9, "hidden": True}]
    session = show(page, clock=clocks, climber=[*all_at(5, ["Ana"]), *all_at(20, ["Bo"])])
    expect(page.locator(".flood")).to_have_css("opacity", "0")
    session.do(f"tick '{name}' +2")
    expect(page.locator(".label", has_text=name)).to_contain_text("at 10 m")
    (flood,) = boxes(page, f".flood.{kind}")
    assert [overlap(flood, body_of(page, who)) for who in (0, 1)] == [True, False]


def test_the_prone_the_dying_and_the_dead_are_told_apart(page, show):
    lines = ["condition Ana Prone", "struck Bo 200", "struck Cy 400"]
    show(page, *lines, rules="5e", climber=all_at(0, ["Ana", "Bo", "Cy", "Di"]))
    assert [figure(page, who).get_attribute("data-pose") for who in range(4)] == ["prone", "lie", "lie", "stand"]
    for mark, who in ((".heart", "1"), (".headstone", "2")):
        assert [box["who"] for box in boxes(page, mark) if box["width"]] == [who]


def test_water_stays_between_the_walls_of_a_shaft(page, show):
    page.set_viewport_size(TV)
    show(page, "tick Water +2", terrain="shaft", clock=[{"name": "Water", "size": 5, "rise": 5}], climber=all_at(5))
    is_wet = """([x, y]) => {
      document.querySelector(".flood").style.pointerEvents = "fill";
      return document.elementsFromPoint(x, y).some((element) => element.closest(".flood"));
    }"""
    picture, body = page.locator("#cliff").bounding_box(), body_of(page, 0)
    across = (picture["x"] + 5, body["x"] + body["width"], picture["x"] + picture["width"] - 5)
    assert [page.evaluate(is_wet, [x, body["y"] + body["height"]]) for x in across] == [False, True, False]


def test_each_hard_move_is_marked_and_named(page, show):
    page.set_viewport_size(TV)
    ways = [{"name": "Ivy", "dc": 12}, {"name": "Stair", "holds": "large"}]
    show(page, rules="5e", section=[{"length": 20, "dc": 14, "ledge": True}, {"length": 20, "way": ways}])
    expect(page.locator("#cliff")).to_contain_text("hard move at 10 ft")
    crosses = page.locator('#cliff path[stroke="#ffb43c"]')
    assert [cross.get_attribute("d").count("M") for cross in crosses.all()] == [1, 1]
