"""Mixed scenes played at random from the GM's keys and every phone, with all that each screen shows on the way."""

from contextlib import closing, suppress
from random import Random

from support.games import MIXED_GAMES
from support.phones import Party
from support.strategies import mixed_scene, mixed_script
from topout.climb.intents import Cancel, Undo
from topout.climb.session import Session
from topout.storage.files import data_folder
from topout_rules import Refusal


def moments(seed, length=25, on_disk=False):
    """The party, at the start and after each thing that somebody tries."""
    random = Random(seed)
    scene = mixed_scene(random, MIXED_GAMES[seed % len(MIXED_GAMES)])
    (data_folder("sharing") / "seats.json").unlink(missing_ok=True)
    with closing((Session.begin if on_disk else Session.unsaved)(scene, seed)) as session:
        party = Party([climber.name for climber in scene.climbers], random.random() < 0.3, session=session)
        for line in mixed_script(random, scene, length):
            yield party
            party.wait(3, awake=[seat.name for seat in party.phones.seating().seats if seat.ticket])
            with suppress(Refusal):
                _do_something(party, random, line)


def _do_something(party, random, line):
    question, luck = party.controller.question, random.random()
    buttons = [(seat, one) for seat in party.phones.seating().seats for one in seat.controls.buttons[:3]]
    if buttons and luck < 0.5:
        seat, button = random.choice(buttons)
        is_a_pool = bool(button.roll) and party.session.state.rules == "highest"  # A six may be one or two.
        party.tap(seat.name, button.label, blank=random.choice(["3", "19"]), total="6" * is_a_pool)
    elif question and question.options and luck < 0.9:
        party.gm_replies(random.choice(question.options).id)
    elif question:
        party.submit(Cancel(question.id))
    elif luck > 0.97:
        party.submit(Undo())
    else:
        party.gm(random.choice(["", line]))
