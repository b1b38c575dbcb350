"""Dice, how they fell, and every throw that they can give.

icepool sums dice that explode or are kept. It takes a tenth of the app's start-up to import, so it is imported
where it is used, and plain sums, with which most climbs begin, have a formula instead.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import islice, pairwise, product
from math import ceil, comb, log, prod
from typing import Any

from msgspec import Struct

from topout_rules import limits
from topout_rules.core.frozen import replace
from topout_rules.refusal import Refusal
from topout_rules.words import signed

_RAREST_EXPLOSION = 1e-8
"""A die stops exploding once it has done something as unlikely as this, in a throw and in the odds alike."""
_FEW_THROWS = 10_000
"""So many, as with advantage, are counted far sooner than icepool is imported."""


class Dice(Struct, frozen=True, gc=False, tag="Dice", omit_defaults=True, forbid_unknown_fields=True):
    """`count` dice plus a bonus. `extra` more are thrown, keeping the highest (if negative, the lowest)."""

    count: int
    sides: int
    bonus: int = 0
    extra: int = 0
    others: "tuple[tuple[int, int] | Dice, ...]" = ()
    """Further groups: each a count and sides, or dice with no bonus. A negative count is taken off the total."""
    halved: bool = False
    """For damage. `lowest` and `highest` are the dice's own, before it is halved."""
    explodes: bool = False
    """A die that shows its highest face is thrown again, and adds."""
    fudge: bool = False
    """The faces are centred on 0, so that three sides are −1, 0 and +1."""

    @property
    def groups(self) -> Sequence["Dice"]:
        """Its own dice, and then the others."""
        return [self, *(one if isinstance(one, Dice) else Dice(*one) for one in self.others)] if self.others else [self]

    @property
    def lowest(self) -> int:
        return _ends(self)[0]

    @property
    def highest(self) -> int:
        return _ends(self)[1]

    @property
    def needs_sorting(self) -> bool:
        """A check sees up to three plain dice as they were thrown, and any others sorted, which is fewer to count."""
        return bool(self.others or self.explodes or (self.count > 3 and not self.extra))

    @property
    def signed(self) -> str:
        """For dice of one size that sway a check: "+1d4"."""
        return f"{signed(self.count)}d{self.sides}"

    def doubled(self) -> "Dice":
        """Twice the dice, and the bonus once."""
        others = (one.doubled() if isinstance(one, Dice) else (one[0] * 2, one[1]) for one in self.others)
        return replace(self, count=self.count * 2, others=tuple(others))

    def thrown(self, random: Callable[[], float]) -> "Roll":
        """`random` gives a number from 0 up to 1 for each die."""
        if not (self.extra or self.others or self.halved or self.explodes or self.fudge):  # Most throws of a forecast
            faces = [int(random() * self.sides) + 1 for _ in range(self.count)]
            return Roll(self, sum(faces) + self.bonus, faces)
        groups = []
        for group in self.groups:
            sides, lowest = group.sides, group._lowest_face
            faces = [int(random() * sides) + lowest for _ in range(group._size)]
            for depth in range(1, group._depth + 1) if group.explodes else ():
                faces = [face + int(random() * sides) + 1 if face == sides * depth else face for face in faces]
            groups.append(sorted(faces, reverse=group.extra > 0) if group.extra else faces)
        return self.showing(groups)

    def showing(self, groups: Iterable[Sequence[int]]) -> "Roll":
        """The roll in which each group shows these faces, with those that it keeps first."""
        total, all_faces = self.bonus, list[int]()
        for group, faces in zip(self.groups, groups, strict=True):
            total += sum(faces[: group.count]) if group.count >= 0 else -sum(faces[: -group.count])
            all_faces += faces
        roll = Roll(self, total, all_faces)
        return roll.halved() if self.halved else roll

    def in_order(self, groups: Iterable[Sequence[int]]) -> "Roll":
        """The same with each group's highest first, unless it keeps the lowest."""
        return self.showing(
            sorted(faces, reverse=one.extra >= 0) for one, faces in zip(self.groups, groups, strict=True)
        )

    def __str__(self) -> str:
        if not self.count:
            return str(self.bonus)
        groups = "".join(f"{'-' if group.count < 0 else '+'}{group._name}" for group in self.groups).removeprefix("+")
        return f"{groups}{f'{self.bonus:+d}' if self.bonus else ''}{'/2' if self.halved else ''}"

    # Its own group of dice

    @property
    def _size(self) -> int:
        return abs(self.count) + abs(self.extra)

    @property
    def _lowest_face(self) -> int:
        return -(self.sides // 2) if self.fudge else 1

    @property
    def _depth(self) -> int:
        """How often a die can explode."""
        return ceil(-log(_RAREST_EXPLOSION, self.sides)) if self.explodes else 0

    @property
    def _die(self) -> str:
        return f"{self._size}d{'F' if self.fudge else self.sides}{'!' if self.explodes else ''}"

    @property
    def _name(self) -> str:
        return (
            f"{'highest' if self.extra > 0 else 'lowest'} {abs(self.count)} of {self._die}" if self.extra else self._die
        )

    @property
    def _weights(self) -> Mapping[int, int]:
        """Each number that one die can come to, with the throws that give it."""
        sides, depth = self.sides, self._depth
        return {
            self._lowest_face + explosions * sides + face: sides ** (depth - explosions)
            for explosions in range(depth + 1)
            for face in range(sides if explosions == depth else sides - 1)
        }


def fixed(amount: int) -> Dice:
    """An amount that needs no roll."""
    return Dice(0, 1, amount)


D100 = Dice(1, 100)
NO_DICE = fixed(0)


class Roll(Struct, frozen=True, gc=False):
    dice: Dice
    total: int
    faces: Sequence[int] = ()
    """Group by group, with the kept dice first. Empty when somebody called the total out, unless a check reads them."""
    called_die: int | None = None
    """The die's own number, when somebody called that out as well as the total."""
    before_halving: int | None = None
    stands_in: bool = False
    """Its faces were not thrown, and only stand for a number that was called out."""

    @property
    def groups(self) -> list[list[int]]:
        """The faces of each group of its dice."""
        faces = iter(self.faces)
        return [list(islice(faces, group._size)) for group in self.dice.groups]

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
        if self.stands_in:
            return f"{dice}, as called"
        if dice.others:
            return f"{dice}: {self.total}"
        kept, dropped = self.faces[: dice.count], self.faces[dice.count :]
        text = f"{dice._die}: "
        text += "+".join(map(str, kept)).replace("+-", "-") if len(kept) <= 20 else str(sum(kept))
        if dropped:
            text += ", dropping " + ", ".join(map(str, dropped))
        return f"{text}; {signed(dice.bonus)} {bonus_name}".rstrip() if dice.bonus else text


@lru_cache(maxsize=1024)
def _ends(dice: Dice) -> tuple[int, int]:
    ends = [
        (one.count * one._lowest_face, one.count * (one._lowest_face - 1 + one.sides * (one._depth + 1)))
        for one in dice.groups
    ]
    return dice.bonus + sum(map(min, ends)), dice.bonus + sum(map(max, ends))


@lru_cache(maxsize=256)
def totals(dice: Dice) -> Mapping[int, int]:
    """Each total, the lowest first, and the number of throws that give it."""
    by_total = Counter[int]()
    for total, count in _sums(dice):
        by_total[total // 2 if dice.halved else total] += count
    return by_total


def _sums(dice: Dice) -> Iterable[tuple[int, int]]:
    if _is_plain(dice):
        below = [_throws_below(dice, total) for total in range(dice.lowest, dice.highest + 2)]
        return [(total, more - fewer) for total, (fewer, more) in enumerate(pairwise(below), dice.lowest)]
    if dice.count > 0 and not (dice.others or dice.explodes) and dice.sides**dice._size <= _FEW_THROWS:
        kept = slice(-dice.count, None) if dice.extra > 0 else slice(dice.count)
        return sorted((dice.bonus + sum(faces[kept]), count) for faces, count in faces_by_group(dice)[0].items())
    import icepool  # It takes as long as three keys, and most climbs never need it.

    total: Any = dice.bonus
    for group in dice.groups:
        pool, count = icepool.Die[int](group._weights).pool(group._size), abs(group.count)
        total += (pool.highest(count) if group.extra > 0 else pool.lowest(count)).sum() * (-1 if group.count < 0 else 1)
    return list(total.items())


@lru_cache(maxsize=32)
def throws(dice: Dice) -> Sequence[tuple[Roll, int]]:
    """Each roll whose faces differ, and the number of throws that give it. Refuses if there are too many."""
    require_countable(dice, as_thrown := not (dice.needs_sorting or dice.extra))
    if as_thrown:
        faces = range(dice._lowest_face, dice._lowest_face + dice.sides)
        return [(dice.showing([one]), 1) for one in product(faces, repeat=dice._size)]
    by_group = product(*(group.items() for group in faces_by_group(dice)))
    return [(dice.in_order(faces for faces, _ in one), prod(count for _, count in one)) for one in by_group]


def require_countable(dice: Dice, as_thrown: bool = False) -> None:
    in_any_order = (comb(len(one._weights) + one._size - 1, one._size) for one in dice.groups)
    if (dice.sides**dice._size if as_thrown else prod(in_any_order)) > limits.THROWS:
        raise Refusal(f"{dice} has more than {limits.THROWS:,} different throws, too many to count. Use fewer dice.")


def faces_by_group(dice: Dice) -> list[dict[tuple[int, ...], int]]:
    """All that each group can show, in no order, with the number of throws that give it."""
    return [_faces(one._weights, one._size) for one in dice.groups]


def _faces(die: Mapping[int, int], size: int) -> dict[tuple[int, ...], int]:
    """A die at a time, lowest first. icepool's `expand` gives the same, but holds a key up for five times as long."""
    sides, shown = list(die.items()), {tuple[int, ...](): 1}
    for so_far in range(1, size + 1):
        shown = {
            (*faces, face): ways * weight * so_far // (faces.count(face) + 1)
            for faces, ways in shown.items()
            for face, weight in sides
            if not faces or face >= faces[-1]
        }
    return shown


@lru_cache(maxsize=4096)
def at_least(dice: Dice, total: int) -> float:
    """The chance that the dice reach a total."""
    if not _is_plain(dice):
        return sum(count for one, count in totals(dice).items() if one >= total) / sum(totals(dice).values())
    every: int = prod(group.sides**group._size for group in dice.groups)
    return (every - _throws_below(dice, total * 2 if dice.halved else total)) / every


def _is_plain(dice: Dice) -> bool:
    return not any(group.extra or group.explodes for group in dice.groups)


def _throws_below(dice: Dice, total: int) -> int:
    """By inclusion and exclusion, which is also quick for the thousands of dice of a long fall.

    It counts how to share out the pips above the lowest total, less those that give some die too many.
    """
    spare, count = min(total - 1, dice.highest) - dice.lowest, sum(group._size for group in dice.groups)
    by_pips_used = Counter({0: 1})
    for group in dice.groups:
        earlier, by_pips_used = by_pips_used, Counter()
        for too_high in range(min(group._size, spare // group.sides) + 1):
            choices = (-1) ** too_high * comb(group._size, too_high)
            by_pips_used.update({used + too_high * group.sides: one * choices for used, one in earlier.items()})
    return sum(one * comb(spare - used + count, count) for used, one in by_pips_used.items() if used <= spare)
