"""What a game must supply to be played here."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from functools import cached_property
from typing import Any, ClassVar, Generic, Protocol, cast

from typing_extensions import TypeVar

from topout_rules.core.board import Board
from topout_rules.core.checks import FAILURE, FALL, SUCCESS, Check, Outcome, Result, mildness
from topout_rules.core.conditions import Conditions
from topout_rules.core.creatures import Creature, Influence, Influences
from topout_rules.core.dice import Dice
from topout_rules.core.failures import Failures
from topout_rules.core.fields import Field
from topout_rules.core.frozen import replace
from topout_rules.core.game_parts import Column, Cost, Defence, Easing, OwnReaction, Skills, Turn, Vocabulary
from topout_rules.core.optional_parts import Dying, Exertion, Foes, Hazards, SheetT, TomlTables
from topout_rules.core.state import House, State
from topout_rules.core.units import Unit
from topout_rules.core.wall import DOWN, UP, Section, Wall
from topout_rules.names import fold
from topout_rules.refusal import Refusal
from topout_rules.words import signed

HouseT = TypeVar("HouseT", bound=House, default=House)


class ActionKind(Protocol):
    """All that a game needs to know of an `Action`, which is played at a table that holds the game."""

    name: ClassVar[str]

    @classmethod
    def verb(cls) -> Any: ...


class RuleSet(ABC, Generic[SheetT, HouseT]):
    """A game. It gives the attributes that have no default and the three abstract methods; the rest are optional."""

    name: ClassVar[str]
    """As in `rules = "…"`."""
    title: ClassVar[str]
    short_title: ClassVar[str] = ""
    """For a narrow screen, if the title is long."""
    search_words: ClassVar[str] = ""
    """For the list of games."""
    source: str = ""
    """For a game from a file, what that file said. Each of its climbs holds this."""
    unit: ClassVar[Unit]
    turn: Turn[HouseT]
    sheet: type[SheetT]
    """A creature's stats. Each needs a default."""
    sheet_fields: ClassVar[tuple[Field, ...]]
    stat_family: ClassVar[str] = ""
    """Games that give the same name here mean the same by each stat, so one party serves them all."""
    house: type[HouseT] = cast("type[HouseT]", House)
    house_fields: ClassVar[tuple[Field, ...]] = ()
    words: ClassVar[Vocabulary] = Vocabulary()
    columns: tuple[Column[SheetT, HouseT], ...] = ()
    stock_climbers: ClassVar[TomlTables] = ()
    help: ClassVar[str] = ""
    """The rules in brief, in Markdown."""
    credits: ClassVar[tuple[str, ...]] = ()
    """Who wrote the game, as lines of Markdown for the app's credits."""

    usual_height_share: ClassVar[float] = 1.0
    """How much of a terrain's usual height an improvised wall has. Less, where climbers are slow."""
    arms_reach: ClassVar[float]
    haul_distance: ClassVar[float]
    flight_shares: ClassVar[Mapping[int, float]] = {UP: 1.0, DOWN: 1.0}
    """How much of a fly speed a move covers, going up and going down."""
    piton_cost: ClassVar[Cost] = Cost.TURN
    surface_matters: ClassVar[bool] = True
    """Angle and grip set the target, and so a rope can be easier to climb than the rock."""
    dice_show_target: ClassVar[bool] = False
    """The target decides which dice are thrown, so the players' copy needs it even where it is withheld."""
    usual_defence: ClassVar[int] = 10
    notch: ClassVar[int] = 3
    """How much a forecast suggests taking off a target or an attack."""
    climbs_are_local: ClassVar[bool] = False
    """A climb depends only on the climber (but not their name or damage), the wall, the house rules, the rope and
    `party_influences`, and changes only the climber. A forecast can then remember it, and is about twice as quick."""
    aid_needs_reach: ClassVar[bool] = False
    """A helper must be in arm's reach."""
    kit_key: ClassVar[str] = ""
    """The flag on its sheet for a climbing kit, if it has one. A key switches it, and a forecast tries it."""
    actions: ClassVar[tuple[type[ActionKind], ...]] = ()
    """Its own, besides those that every game shares."""
    reactions: tuple[OwnReaction[SheetT, HouseT], ...] = ()
    reactions_return_with_turn: ClassVar[bool] = False
    """A reaction comes back when its owner's turn starts or is passed, and not with the round."""
    defences: ClassVar[Mapping[str, Defence]] = {}

    skills: ClassVar[Skills] = Skills()
    results: ClassVar[tuple[Outcome, ...]] = (SUCCESS, FAILURE, FALL)
    """All that a climb can have, the best first. An event may come on any of them."""
    foes: Foes[SheetT, HouseT] | None = None
    hazards: Hazards[SheetT, HouseT] | None = None
    exertion: Exertion[SheetT, HouseT] | None = None
    conditions: Conditions | None = None
    dying: Dying[SheetT] | None = None

    @cached_property
    def results_by_name(self) -> dict[str, Outcome]:
        """In any game, "success" is the plainest of those, and "failure" the mildest."""
        success = next((one for one in reversed(self.results) if one.grade), SUCCESS)
        failure = min((one for one in self.results if not one.grade), key=mildness, default=FAILURE)
        plain = {"success": success, "failure": Outcome("failure", falls=True) if failure.falls else failure}
        return plain | {fold(result.name): result for result in self.results}

    # Climbing

    @abstractmethod
    def climb_check(
        self,
        board: Board[SheetT, HouseT],
        creature: Creature[SheetT],
        section: Section,
        on_rope: bool,
        influences: Influences,
    ) -> Check:
        """`on_rope` is for somebody who climbs the rope and not the rock."""

    def hold_check(
        self, board: Board[SheetT, HouseT], creature: Creature[SheetT], section: Section, influences: Influences
    ) -> Check:
        """Usually that of a climb on the rock itself. A hazard's penalty waits for a real climb."""
        return self.climb_check(board, replace(creature, penalty=0), section, False, influences)

    @abstractmethod
    def distance(self, board: Board[SheetT, HouseT], creature: Creature[SheetT], grade: int) -> float:
        """How far a climb goes, at a grade of 1 or more."""

    @abstractmethod
    def fall_damage(self, board: Board[SheetT, HouseT], creature: Creature[SheetT], drop: float) -> Dice:
        """`drop` is vertical."""

    def difficulty(self, house: HouseT, section: Section, on_rope: bool) -> tuple[int, int]:
        """The target and the number of slights. A move stops at a section where either is higher."""
        return 0, 0

    def speed(self, creature: Creature[SheetT], speed: float) -> float:
        """What is left of a climb or fly speed."""
        return speed

    def fall_relief(self, creature: Creature[SheetT]) -> int:
        """What comes off the damage of each fall, once it is rolled."""
        return 0

    def walking_speed(self, creature: Creature[SheetT]) -> float | None:
        """Offered as the climb or fly speed that a creature gains. Usually the length called `speed` on its sheet."""
        return next((one.value_in(creature) for one in self.sheet_fields if one.key == "speed" and one.is_length), None)

    def party_influences(self, board: Board[SheetT, HouseT]) -> Influences:
        """What helps every climber's climb checks."""
        return ()

    def hard_move(self, house: HouseT, wall: Wall, index: int, rock: Section) -> float | None:
        """That of a section or of one of its ways, if its rock needs a roll."""
        height = house.hard_move(wall, index)
        return height if height and any(self.plain_check(house, one).dice.count for one in rock.rocks) else None

    def last_chance(self, creature: Creature[SheetT]) -> tuple[str, Check] | None:
        """A roll, and its name, that turns a climb's fall into a plain failure."""
        return None

    def usual_fail(self, house: HouseT, is_exhausted: bool) -> Failures:
        """What a failed climb does where the scene does not say. With none, the check's own outcomes say."""
        return ()

    def plain_check(self, house: HouseT, rock: Section) -> Check:
        """What this rock asks of a climber with the default stats, and with nothing else in play."""
        state = State[SheetT, HouseT](
            title="", rules=self.name, wall=Wall((rock,), self.unit.symbol), climbers=(), house=house
        )
        return self.climb_check(Board(state), Creature("", self.sheet()), rock, False, ())

    def holds_on_when_struck(self, house: HouseT) -> bool:
        """Whether a blow brings a hold check."""
        return False

    def aid_check(self, board: Board[SheetT, HouseT], helper: Creature[SheetT], influences: Influences) -> Check | None:
        return None

    def aid(self, helper: Creature[SheetT], result: Result) -> Influence | None:
        """What aid does to the next roll. It replaces earlier aid of the same name."""
        return Influence(f"{helper.name}'s aid", edge=1)

    def easings(self, house: HouseT) -> list[Easing]:
        """The game's own ways to speed a scene up. Those with the same key come together, the mildest first."""
        return []

    # Skills

    @property
    def climbing_skill(self) -> str:
        return self.skills.standard(self.sheet_fields[0].key)

    def with_skill(self, creature: Creature[SheetT], skill: str) -> Creature[SheetT]:
        """The creature with that skill's score in place of the stat that it climbs with: the first on its sheet."""
        stat = self.sheet_fields[0]
        return creature if skill == stat.key else stat.put(creature, self.skills.score(creature, skill))

    def climb_check_with(
        self,
        board: Board[SheetT, HouseT],
        creature: Creature[SheetT],
        skill: str,
        section: Section,
        on_rope: bool,
        influences: Influences,
    ) -> Check:
        """A climb on rock that names its skill."""
        check = self.climb_check(board, self.with_skill(creature, skill), section, on_rope, influences)
        return replace(check, skill=self.skills.label(skill))

    def skill_check(
        self, board: Board[SheetT, HouseT], creature: Creature[SheetT], skill: str, target: int, influences: Influences
    ) -> Check:
        """Any skill or save, with no rock to sway it. `skill` is in its standard spelling."""
        check = self.hold_check(board, self.with_skill(creature, skill), Section(1, target=target), influences)
        return replace(check, skill=self.skills.label(skill))

    def damage_after_save(self, damage: int, outcome: Outcome) -> int:
        """What is taken of damage that a success halves."""
        return damage // 2 if outcome.grade else damage

    # The parts that a game may lack

    def require_foes(self) -> Foes[SheetT, HouseT]:
        if self.foes is None:
            raise Refusal(f"The {self.name} rules have no foes. Judge the attack yourself, and use struck.")
        return self.foes

    def require_dying(self) -> Dying[SheetT]:
        if self.dying is None:
            raise Refusal(f"The {self.name} rules leave dying to you.")
        return self.dying

    def require_hazards(self) -> Hazards[SheetT, HouseT]:
        if self.hazards is None:
            raise Refusal(f"There are no hazards under the {self.name} rules.")
        return self.hazards

    @property
    def built_in_hazards(self) -> TomlTables:
        return self.hazards.built_in if self.hazards else ()

    # Showing

    def penalty_words(self, penalty: int) -> str:
        """What a hazard's waiting penalty does to a climb roll. Empty if it is too small to matter by itself."""
        return signed(-penalty)

    def section_label(self, house: HouseT, section: Section) -> str:
        """A few characters for the wall picture, such as "TN 12"."""
        return f"{self.words.target} {self.difficulty(house, section, False)[0]}" if self.surface_matters else ""

    def target_working(self, house: HouseT, section: Section, on_rope: bool) -> str:
        """The target, as the surface panel gives it beneath its parts. Those come from `difficulty`."""
        if on_rope:
            return f"{self.words.target} {self.difficulty(house, section, True)[0]}"
        return self.section_label(house, section)

    def report(self, board: Board[SheetT, HouseT], creature: Creature[SheetT]) -> dict[str, Any]:
        """What the JSON holds for a creature besides its fields."""
        return {}
