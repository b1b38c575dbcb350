"""Twin games, which differ only in secrets, give the phones the same buttons, versions and receipts."""

from random import Random

import msgspec
import pytest
from msgspec.structs import replace

from support.phones import HIGH, Party
from topout.climb.intents import Undo
from topout.storage.files import data_folder

NAMES = ("Ana", "Bo", "Cy")
IMP = {"name": "Imp", "height": 20, "hp": 9000, "attack": 2}
WOLF = {"name": "Wolf", "height": 20, "hp": 50, "hidden": True}
ROCKS = {"name": "Rocks", "range": "1-5", "roll": "save", "dc": 12, "damage": 1}


class Twin(Party):
    def __init__(self, **keys):
        (data_folder("sharing") / "seats.json").unlink(missing_ok=True)
        super().__init__(**keys)
        self.first_versions = [seat.version for seat in self.phones.seating().seats]

    def seen(self):
        """All but what is drawn at random: the tickets, and where the versions start."""
        pairs = zip(self.phones.seating().seats, self.first_versions, strict=True)
        return [replace(seat, ticket="", version=seat.version - first) for seat, first in pairs]


@pytest.mark.parametrize("rules", ["combined", "unbound", "5e", "pf2e"])
@pytest.mark.parametrize("seed", range(2))
def test_random_taps_with_secret_foes_stats_and_steps(rules, seed):
    random, keys = Random(seed), {"rules": rules, "section": [{"length": 300}]}
    plain = Twin(foe=[IMP], **keys)
    secret = Twin(foe=[WOLF, IMP | {"name": "Spy", "alias": "Imp", "defence": 19, "hp": 8000}], **keys)
    for _ in range(40):
        if not plain.controller.question:
            secret.gm(random.choice(["note a trap", "condition Wolf Hasted", "add foe Bat hidden"]))
            if random.random() < 0.3 and secret.session.now.entries[0].secret:
                secret.submit(Undo())
        assert plain.seen() == secret.seen()
        buttons = [(name, b) for name in NAMES for b in plain[name].controls.buttons if "hove" not in b.label]
        if buttons:
            name, button = random.choice(buttons)
            typed = {"total": random.choice(["", "", "", "9", "999"]), "blank": random.choice(["2", "2", "x"])}
            assert plain.tap(name, button.label, **typed) == secret.tap(name, button.label, **typed)
        for twin in () if buttons else (plain, secret):
            twin.gm_replies("fall") if twin.controller.question else twin.gm("round")


def test_withheld_targets_in_offers_saves_falls_and_refusals():
    def seen(dc):
        ways = [{"name": "Ivy", "dc": dc}, {"name": "Pipe", "dc": 12, "skill": "acrobatics"}]
        wall = [{"length": 20, "dc": dc}, {"length": 40, "way": ways}]
        twin = Twin(hide_targets=True, section=wall, hazard=[ROCKS | {"dc": dc}])
        told = [twin.seen(), twin.tap("Ana", "Go by Ivy"), twin.tap("Ana", total="99"), twin.seen()]
        twin.gm("hazard Rocks")
        told += [twin.seen(), *(twin.tap(name, total="20") for name in NAMES), twin.tap("Ana", "Let go"), twin.seen()]
        assert twin.asked == ["Bo", "Cy"]
        return told

    assert seen(9) == seen(15)
    assert "%" not in repr(seen(9))


def test_the_gms_slip_in_a_secret_step_shows_on_no_phone():
    twin = Twin(foe=[WOLF], section=[{"length": 60}])
    before = twin.seen()
    twin.gm("climb Wolf 24")
    assert twin.controller.question.kind == "doubt"
    assert twin.seen() == before


def test_the_seed_reaches_no_phone():
    one, other = (Twin(seed=seed, climber=HIGH) for seed in (918273645, 7))
    assert one.seen() == other.seen()
    assert b"918273645" not in msgspec.json.encode([one.phones.seating(), one.tap("Ana"), one.phones.seating()])


def test_a_hard_move_is_asked_for_at_its_place_and_tells_nothing_of_a_withheld_target():
    def told(dc):
        wall = [{"length": 40, "dc": dc, "fail": "slip 5"}]
        twin = Twin(roll_each="section", hide_targets=True, section=wall, climber=list(NAMES))
        assert twin["Ana"].controls.main.roll == ""
        seen = [twin.seen(), twin.tap("Ana"), twin.seen()]
        assert twin["Ana"].controls.main.roll == "Athletics: d20 +2"
        seen += [twin.tap("Ana", total="4"), twin.seen()]
        assert twin.session.state.climbers[0].height == 15
        return seen

    assert told(8) == told(19)
