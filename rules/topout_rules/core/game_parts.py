"""The pieces that a game hands to the shared rules: its words, turn, skills, columns, reactions and defences."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping
from enum import Enum, auto
from functools import cached_property
from typing import Generic, Literal

from msgspec import Struct
from typing_extensions import TypeVar

from topout_rules.core.board import Board
from topout_rules.core.checks import Check
from topout_rules.core.creatures import Condition, Creature, Influence
from topout_rules.core.fields import Field
from topout_rules.core.state import House
from topout_rules.words import capitalised, counted, signed, some_names

SheetT_contra = TypeVar("SheetT_contra", bound=Struct, default=Struct, contravariant=True)
HouseT_contra = TypeVar("HouseT_contra", bound=House, default=House, contravariant=True)
"""What a part needs of a game's stats and house rules. It serves any game that has at least those."""
Tone = Literal["", "good", "warn", "danger", "info", "muted"]


class Vocabulary(Struct, frozen=True):
    """A game's words for the things that every game has."""

    target: str = "TN"
    target_in_full: str = "target number"
    defence: str = "Defence"
    edge: Callable[[int], str] = lambda edge: counted(abs(edge), "favour" if edge > 0 else "slight")
    """For so many favours (positive) or slights (negative)."""
    edges: tuple[str, str] = ("favour", "slight")
    """What a GM types for one favour, and for one slight."""
    exposed: str = ""
    """A sentence on what being on the wall does for attackers, if anything."""
    aid: str = ""
    """What help to an ally does, if it is more than one favour."""
    reroll: str = "Reroll"
    added_die: str = "A die to add"
    float_: str = "A spell or the like"

    def influence(self, influence: Influence) -> str:
        """Such as "Blessed +1 for 3 rounds"."""
        rounds = influence.rounds if isinstance(influence, Condition) else None
        on = isinstance(influence, Condition) and influence.on and f"on {influence.on.replace('_', ' ')}"
        parts = (influence.name, *self._effects(influence), on, rounds and f"for {counted(rounds, 'round')}")
        return " ".join(part for part in parts if part)

    def cause(self, influence: Influence) -> str:
        """Such as "+1 from Blessed" or "1 slight from wet holds". Empty if it does nothing."""
        effect = " and ".join(self._effects(influence))
        return effect and f"{effect} from {influence.name or 'the GM'}"

    def _effects(self, influence: Influence) -> list[str]:
        modifier, edge, dice = influence.modifier, influence.edge, influence.dice
        return [
            part for part in (dice and dice.signed, modifier and signed(modifier), edge and self.edge(edge)) if part
        ]


class Cost(Enum):
    CLIMB = auto()
    ACTION = auto()
    TURN = auto()


class Turn(ABC, Generic[HouseT_contra]):
    """How a game counts what a creature has `spent` of its turn. 0 is nothing."""

    field: Field
    """For `spent`, so that the GM can give time back."""

    @abstractmethod
    def after(self, house: HouseT_contra, spent: int, cost: Cost) -> int | None:
        """What is spent once the cost is paid too, or None if it cannot be."""

    def whole(self, house: HouseT_contra) -> int:
        """What is spent when nothing is left."""
        return self.after(house, 0, Cost.TURN) or 0

    @abstractmethod
    def left(self, house: HouseT_contra, spent: int) -> str:
        """Such as "2 actions"."""

    @abstractmethod
    def price(self, house: HouseT_contra, cost: Cost) -> str: ...

    def climbs(self, house: HouseT_contra, already_spent: int = 0) -> int:
        """How many climbs fit into what is left of a turn."""
        count, spent = 0, self.after(house, already_spent, Cost.CLIMB)
        while spent is not None:
            count, spent = count + 1, self.after(house, spent, Cost.CLIMB)
        return count


class Cell(Struct, frozen=True, gc=False):
    """A few words for a screen."""

    text: str
    tone: Tone = ""
    tip: str = ""
    """The same in full."""
    gauge: float | None = None
    """A share, to be drawn as a bar beside the text."""
    brief: str = ""
    """The same for a crowded list, if the text is long."""
    names: tuple[str, ...] = ()
    """The conditions that the text lists, for a narrow panel to shorten, or the one that a note explains."""


class Column(Struct, Generic[SheetT_contra, HouseT_contra], frozen=True):
    """A column of the party panel."""

    title: str
    tip: str
    cell: Callable[[Board[SheetT_contra, HouseT_contra], Creature[SheetT_contra]], Cell]
    """It is asked again when the creature or the scene changes, but not when only somebody else does."""
    rank: int = 3
    """In a narrow panel, the highest ranks are left out first."""


class OwnReaction(Struct, Generic[SheetT_contra, HouseT_contra], frozen=True):
    """A roll with which a faller can stop their own fall, once a round, in one game only."""

    name: str
    label: str
    check: Callable[[Board[SheetT_contra, HouseT_contra], Creature[SheetT_contra], tuple[Influence, ...]], Check]


class Defence(Struct, frozen=True):
    """Something that a whole wall may have."""

    label: str
    meaning: str
    chance: int
    """On a d100, where the scene leaves it open."""
    holds_no_anchor: bool = False
    """A fall tears out the rope or the piton. The players do not know until it happens."""
    needs_rope: bool = False


class Easing(Struct, frozen=True):
    """A house rule that a forecast may suggest for a scene that is too slow or too deadly."""

    key: str
    value: str
    """As a GM would type it."""
    phrase: str
    cost: str
    """What the scene loses by it."""
    weight: int = 3
    """How big a change it is. A rope is 2, and half the wall's height is 7."""


class Skills(Struct, frozen=True, dict=True):
    on_sheet: Mapping[str, str] = {}
    """The skills that are stats of the sheet, each with its key."""
    saves: tuple[str, ...] = ()
    """Those that resist a danger. The first is a hazard's usual one."""
    save_noun: str = "save"
    without_target: tuple[str, ...] = ()
    """Those that are rolled against their own score."""
    usual_target: int | None = 10
    """Where a scene gives none. None if no skill takes a target."""
    missing: int = 0
    """The score of a creature that lacks a skill."""

    def standard(self, skill: str) -> str:
        """The one name for all the ways in which people write it, such as "dex_save" or "stealth_check"."""
        return self._spellings.get(skill) or skill.removesuffix("_check")

    @cached_property
    def _spellings(self) -> dict[str, str]:
        """A stat answers to its key too, so that "save" is "dexterity"."""
        spellings = {key: name for name, key in self.on_sheet.items()}
        for name in (*self.saves, *self.on_sheet):
            for short in (name, name[:3], name[:4]):
                endings = ("", "_save", "_saving_throw", "_roll") if name in self.saves else ("",)
                spellings |= {short + ending: name for ending in endings}
                # Where a game has saves, a Strength check is another roll than a Strength save.
                is_apart = name in self.saves and self.save_noun == "save"
                spellings[f"{short}_check"] = f"{name}_check" if is_apart else name
        return spellings

    def given(self, creature: Creature, skill: str) -> int | None:
        skill = self.standard(skill)
        for own in creature.skills:
            if own.name == skill:
                return own.score
        return getattr(creature.sheet, self.on_sheet[skill]) if skill in self.on_sheet else None

    def score(self, creature: Creature, skill: str) -> int:
        score = self.given(creature, skill)
        return self.missing if score is None else score

    def takes_target(self, skill: str) -> bool:
        return self.usual_target is not None and self.standard(skill) not in self.without_target

    def is_save(self, skill: str) -> bool:
        return self.standard(skill) in self.saves

    def label(self, skill: str) -> str:
        return capitalised(self.standard(skill).replace("_", " "))

    def purpose(self, skill: str) -> str:
        """Such as "Dexterity save" or "Stealth check"."""
        return f"{self.label(skill).removesuffix(' check')} {self.save_noun if self.is_save(skill) else 'check'}"


def missing_for(skills: Skills, skill: str, creatures: Iterable[Creature]) -> str:
    """The end of a sentence that names a skill and those who lack it, and how to give it. Empty if nobody does."""
    if not (names := [one.name for one in creatures if skills.given(one, skill) is None]):
        return ""
    score = skills.missing if skills.usual_target is None else signed(skills.missing)
    return (
        f"{skills.label(skill)}, which is missing for {some_names(names)}, and counts as {score}. "
        f'To give it, edit their Skills, or use a command such as "set {names[0]} skills {skill} 3".'
    )
