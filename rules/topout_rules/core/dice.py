"""Dice, and how they fell."""

from collections.abc import Sequence

from msgspec import Struct

from topout_rules.core.frozen import replace
from topout_rules.words import signed


class Dice(Struct, frozen=True, gc=False, tag="Dice", omit_defaults=True, forbid_unknown_fields=True):
    """`count` dice plus a bonus. `extra` more are thrown, keeping the highest (if negative, the lowest)."""

    count: int
    sides: int
    bonus: int = 0
    extra: int = 0
    others: tuple[tuple[int, int], ...] = ()
    """Dice of other sizes, as count and sides. A negative count is taken off the total."""
    halved: bool = False
    """For damage. `lowest` and `highest` are the dice's own, before it is halved."""

    @property
    def lowest(self) -> int:
        others = sum(min(count, count * sides) for count, sides in self.others) if self.others else 0
        return self.count + self.bonus + others

    @property
    def highest(self) -> int:
        others = sum(max(count, count * sides) for count, sides in self.others) if self.others else 0
        return self.count * self.sides + self.bonus + others

    @property
    def signed(self) -> str:
        """For dice of one size that sway a check: "+1d4"."""
        return f"{signed(self.count)}d{self.sides}"

    def doubled(self) -> "Dice":
        """Twice the dice, and the bonus once."""
        return replace(self, count=self.count * 2, others=tuple((count * 2, sides) for count, sides in self.others))

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        kept = f"{'highest' if self.extra > 0 else 'lowest'} {self.count} of " if self.extra else ""
        others = "".join(f"{count:+d}d{sides}" for count, sides in self.others)
        bonus = f"{self.bonus:+d}" if self.bonus else ""
        return f"{kept}{self.count + abs(self.extra)}d{self.sides}{others}{bonus}{'/2' if self.halved else ''}"


def fixed(amount: int) -> Dice:
    """An amount that needs no roll."""
    return Dice(0, 1, amount)


D100 = Dice(1, 100)
NO_DICE = fixed(0)


class Roll(Struct, frozen=True, gc=False):
    dice: Dice
    total: int
    faces: Sequence[int] = ()
    """Kept dice first. Empty when somebody called the total out."""
    called_die: int | None = None
    """The die's own number, when somebody called that out as well as the total."""
    before_halving: int | None = None

    def halved(self) -> "Roll":
        return replace(self, total=self.total // 2, before_halving=self.total)

    def times(self, multiplier: int) -> int:
        """Damage is multiplied first, and halved last."""
        return self.total * multiplier if self.before_halving is None else self.before_halving * multiplier // 2

    @property
    def natural(self) -> int:
        """What the dice showed, before any bonus."""
        return self.total - self.dice.bonus if self.called_die is None else self.called_die

    def working(self, bonus_name: str = "") -> str:
        """The dice as they fell, such as "3d10: 8+6, dropping 2; +3 Athletics"."""
        dice = self.dice
        if self.before_halving is not None:
            whole = Roll(replace(dice, halved=False), self.before_halving, self.faces)
            return f"{whole.working(bonus_name)}; halved"
        if not dice.count:
            return "no roll"
        if not self.faces:
            return f"{dice} called as {self.total}"
        if dice.others:
            return f"{dice}: {self.total}"
        kept, dropped = self.faces[: dice.count], self.faces[dice.count :]
        text = f"{len(self.faces)}d{dice.sides}: "
        text += "+".join(map(str, kept)) if len(kept) <= 20 else str(sum(kept))
        if dropped:
            text += ", dropping " + ", ".join(map(str, dropped))
        return f"{text}; {signed(dice.bonus)} {bonus_name}".rstrip() if dice.bonus else text
