"""A screen posts one of these to open another, so that no two import each other. The app answers them."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TYPE_CHECKING

from textual.message import Message

from topout.climb.session import Session
from topout.storage.save import Save
from topout_rules import Scene
from topout_rules.scene.party import Party

if TYPE_CHECKING:
    from topout_rules.forecast import Suggestion


@dataclass
class OpenStart(Message):
    """Takes the place of every open screen."""

    party: Party | None = None
    condition: str = ""


@dataclass
class OpenPlay(Message):
    """Takes the place of every open screen."""

    session: Session
    notice: str = ""


@dataclass
class OpenForecast(Message):
    scene: Scene
    apply: "Callable[[Suggestion], object]"
    """Called once the forecast has closed, if the GM chose a suggestion. It may refuse."""


@dataclass
class OpenReplay(Message):
    save: Save
