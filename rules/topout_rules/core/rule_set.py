"""What a game must supply to be played here, and the games that have been supplied."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, ClassVar

from msgspec import Struct

from topout_rules.core.board import Board
from topout_rules.core.checks import Check, Outcome, Result
from topout_rules.core.creatures import Creature, Influence
from topout_rules.core.dice import Dice
from topout_rules.core.fields import Field
from topout_rules.core.game_parts import Column, Cost, Defence, Easing, OwnAction, OwnReaction, Turn, Vocabulary
from topout_rules.core.state import Effect, House
from topout_rules.core.units import Unit
from topout_rules.core.wall import Section
from topout_rules.refusal import Refusal, shown, suggestion
from topout_rules.words import signed

Influences = tuple[Influence, ...]
Tables = tuple[Mapping[str, object], ...]
"""Tables as a scene file would hold them."""


class RuleSet(ABC):
    """A game. It gives the attributes that have no default and the four abstract methods; the rest are optional."""

    name: ClassVar[str]
    """As in `rules = "…"`."""
    title: ClassVar[str]
    short_title: ClassVar[str] = ""
    """For a narrow screen, if the title is long."""
    unit: ClassVar[Unit]
    turn: ClassVar[Turn]
    sheet: ClassVar[type[Struct]]
    """A creature's stats. Each needs a default."""
    sheet_fields: ClassVar[tuple[Field, ...]]
    stat_family: ClassVar[str] = ""
    """Games that give the same name here mean the same by each stat, so one party serves them all."""
    house: ClassVar[type[House]] = House
    house_fields: ClassVar[tuple[Field, ...]] = ()
    words: ClassVar[Vocabulary] = Vocabulary()
    columns: ClassVar[tuple[Column, ...]] = ()
    stock_climbers: ClassVar[Tables] = ()
    help: ClassVar[str] = ""
    """The rules in brief, in Markdown."""
    credits: ClassVar[tuple[str, ...]] = ()
    """Who wrote the game, as lines of Markdown for the app's credits."""

    usual_height_share: ClassVar[float] = 1.0
    """How much of a terrain's usual height an improvised wall has. Less, where climbers are slow."""
    arms_reach: ClassVar[float]
    haul_distance: ClassVar[float]
    piton_cost: ClassVar[Cost] = Cost.TURN
    surface_matters: ClassVar[bool] = True
    """Angle and grip set the target, and so a rope can be easier to climb than the rock."""
    climbs_are_repeatable: ClassVar[bool] = False
    """A climb does not depend on the round, on other creatures, or on the climber's name or damage. A forecast can
    then remember how each went, which makes it several times quicker."""
    caps_damage: ClassVar[bool] = False
    """Damage never passes HP."""
    can_exhaust: ClassVar[bool] = False
    """Its `exhausted` is sometimes true."""
    rolls_to_aid: ClassVar[bool] = False
    """It has an `aid_check`, which its own help explains."""
    kit_key: ClassVar[str] = ""
    """The flag on its sheet for a climbing kit, if it has one. A key switches it, and a forecast tries it."""
    actions: ClassVar[tuple[OwnAction, ...]] = ()
    reactions: ClassVar[tuple[OwnReaction, ...]] = ()
    reactions_return_with_turn: ClassVar[bool] = False
    """A reaction comes back when its owner's turn starts or is passed, and not with the round."""
    defences: ClassVar[Mapping[str, Defence]] = {}

    hazard_rolls: ClassVar[tuple[str, ...]] = ()
    """The rolls that can avoid a hazard. With none, the game has no hazards."""
    effect_fields: ClassVar[tuple[Field, ...]] = ()
    built_in_hazards: ClassVar[Tables] = ()
    usual_penalty: ClassVar[str] = "1d4"
    """What an improvised hazard takes off a climb."""

    has_foes: ClassVar[bool] = False
    has_counterattacks: ClassVar[bool] = False
    foes_win_ties: ClassVar[bool] = False
    """A foe goes before a climber with the same initiative."""
    melee_reach: ClassVar[float] = 1.0
    foe_sheet_keys: ClassVar[tuple[str, ...]] = ()
    stock_foes: ClassVar[Tables] = ()

    # Climbing

    @abstractmethod
    def climb_check(
        self, board: Board, creature: Creature, section: Section, on_rope: bool, influences: Influences
    ) -> Check:
        """`on_rope` is for somebody who climbs the rope and not the rock."""

    @abstractmethod
    def hold_check(self, board: Board, creature: Creature, section: Section, influences: Influences) -> Check: ...

    @abstractmethod
    def distance(self, board: Board, creature: Creature, grade: int) -> float:
        """How far a climb goes, at a grade of 1 or more."""

    @abstractmethod
    def fall_damage(self, board: Board, creature: Creature, drop: float) -> Dice:
        """`drop` is vertical."""

    def difficulty(self, house: Any, section: Section, on_rope: bool) -> tuple[int, int]:
        """The target and the number of slights. A move stops at a section where either is higher."""
        return 0, 0

    def speed(self, creature: Creature, speed: float) -> float:
        """What is left of a climb or fly speed."""
        return speed

    def walking_speed(self, creature: Creature) -> float | None:
        """Offered as the climb or fly speed that a creature gains."""
        return None

    def party_influences(self, board: Board) -> Influences:
        """What helps every climber's climb checks."""
        return ()

    def last_chance(self, creature: Creature) -> tuple[str, Check] | None:
        """A roll, and its name, that turns a climb's fall into a plain failure."""
        return None

    def climbs_can_fall(self, house: Any) -> bool:
        """Whether a fit climber's roll can be a fall, so that those odds deserve a column."""
        return False

    def holds_on_when_struck(self, house: Any) -> bool:
        """Whether a blow brings a hold check."""
        return False

    def aid_check(self, board: Board, helper: Creature, influences: Influences) -> Check | None:
        return None

    def aid(self, helper: Creature, result: Result | None) -> Influence | None:
        """What aid does to the next roll. It replaces earlier aid of the same name."""
        return Influence(f"{helper.name}'s aid", edge=1)

    # Exertion

    def tire(self, board: Board, who: int, amounts: Mapping[str, int] | None = None) -> None:  # noqa: B027
        """After a failed climb, haul or rescue or, with `amounts`, a hazard's effect."""

    def exhausted(self, creature: Creature) -> bool:
        """An exhausted climber is unfit to help, and can be rescued."""
        return False

    def better_than_climbing(self, board: Board, climber: Creature) -> OwnAction | None:
        """The game's part of sensible play: what to do at the start of a turn, instead of climbing."""
        return None

    def better_than_helping(
        self, board: Board, helper: Creature, check_of: Callable[[Creature], Check], successes: int
    ) -> OwnAction | None:
        """The same for somebody at the goal, whose share of the hauling needs so many successes."""
        return None

    def easings(self, house: Any) -> list[Easing]:
        """The game's own ways to speed a scene up. Those with the same key come together, the mildest first."""
        return []

    # Hazards and foes

    def avoid_check(self, board: Board, climber: Creature, effect: Effect, influences: Influences) -> tuple[Check, str]:
        """The roll that avoids a hazard, and its name."""
        raise NotImplementedError

    def penalty_words(self, penalty: int) -> str:
        """What a hazard's waiting penalty does to a climb roll. Empty if it is too small to matter by itself."""
        return signed(-penalty)

    def attack_check(self, board: Board, foe: Creature, target: Creature, influences: Influences) -> Check:
        raise NotImplementedError

    def attack_damage(self, dice: Dice, outcome: Outcome) -> tuple[Dice, int]:
        """The dice to throw for a hit, and what their total is multiplied by."""
        return dice, 1

    # Showing

    def section_label(self, house: Any, section: Section) -> str:
        """A few characters for the wall picture, such as "TN 12"."""
        return f"{self.words.target} {self.difficulty(house, section, False)[0]}" if self.surface_matters else ""

    def target_working(self, house: Any, section: Section, on_rope: bool) -> str:
        """How a section's target comes about, for the surface panel."""
        return self.section_label(house, section)

    def report(self, board: Board, creature: Creature) -> dict[str, Any]:
        """What the JSON holds for a creature besides its fields."""
        return {}


RULE_SETS: dict[str, RuleSet] = {}
"""By name. The first is the default."""


def register(rules: RuleSet) -> None:
    RULE_SETS[rules.name] = rules


def unregister(name: str) -> None:
    del RULE_SETS[name]


def default_rules() -> RuleSet:
    return next(iter(RULE_SETS.values()))


def rules_or_default(name: str | None) -> RuleSet:
    return rules_called(name) if name else default_rules()


def rules_called(name: str) -> RuleSet:
    if name not in RULE_SETS:
        raise Refusal(f"the rules {shown(name)} are not known here. {suggestion(name, RULE_SETS)}")
    return RULE_SETS[name]
