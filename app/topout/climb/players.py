"""All that the players may see of a saved climb at one moment. Their screen, their page and their exports show this."""

from itertools import islice

from msgspec import Struct

from topout.climb.attempts import waiting_question
from topout.storage.records import SavedStep
from topout.storage.save import Save
from topout_rules import Entry
from topout_rules.core.log import condensed
from topout_rules.core.questions import Asked
from topout_rules.view.climb import view_of
from topout_rules.view.players import public_log, public_state
from topout_rules.view.shapes import View

_ENTRIES = 90


class PlayersScene(Struct, frozen=True):
    """It is the same for two games that differ only in their secrets."""

    view: View
    news: tuple[Entry, ...]
    """What the last step that they could see told them."""
    entries: tuple[Entry, ...]
    """The end of the log, the latest first."""
    asked: Asked | None = None
    """A roll or a fall that the step is waiting on."""
    falling: tuple[int, ...] = ()
    """The climbers who are in the air meanwhile, whoever is asked."""

    @classmethod
    def of(cls, save: Save) -> "PlayersScene":
        """As the climb stands, in the middle of a step if one is waiting for an answer."""
        now = save.current()
        scene, question = cls.at(save, now, now.state.hide_targets), waiting_question(save, now)
        if question is None:
            return scene
        hide, asked = now.state.hide_targets, question.for_players(now.state.hide_targets)
        so_far = tuple(public_log(question.so_far, hide))
        entries = tuple(reversed(list(condensed([*reversed(scene.entries), *so_far]))))
        falling = tuple(climber.id for climber in question.state.climbers if climber.id in question.falling)
        return cls(view_of(public_state(question.state), asked.who), so_far or scene.news, entries, asked, falling)

    @classmethod
    def at(cls, save: Save, step: SavedStep, hide_targets: bool) -> "PlayersScene":
        """Just after one step. Pass the climb's present `hide_targets`, so that it covers earlier steps too."""
        latest = list(islice(public_log(save.log_backwards(step.log_end), hide_targets), _ENTRIES))
        view, told = view_of(public_state(step.state, hide_targets)), step
        # A secret step leaves the last public news standing, or its passing would show.
        while all(entry.secret for entry in told.entries):
            told = save.step(told.number - 1)
        entries = tuple(reversed(list(condensed(reversed(latest)))))
        return cls(view, tuple(public_log(told.entries, hide_targets)), entries)
