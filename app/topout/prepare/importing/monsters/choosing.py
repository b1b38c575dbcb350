"""Which of a monster's attacks it makes, and the keys that follow from the choice."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from topout.prepare.importing.creature import FOREIGN, PATHFINDER, Imported, ListedAttack, Sourced, assumed, worked_out
from topout_rules import limits, rules_called, times
from topout_rules.fields import numbers, tidy

_KEYS = ("attack", "damage", "ranged", "reach", "agile", "ranged_attack", "ranged_damage", "attacks")
_HARMLESS = {
    key: assumed(value, "It has no attack roll that deals damage.")
    for key, value in (("attack", 0), ("damage", "0"), ("attacks", 1))
}


def average(damage: str) -> float:
    dice = numbers.dice(damage)
    return (dice.lowest + dice.highest) / 2


def _sensible(attacks: Sequence[ListedAttack], ranged: bool) -> int | None:
    """Of those that deal damage, the one that it can make every turn, then most often, then hardest."""

    merits = [(not one.is_limited, one.per_turn, one.repeats, average(one.whole_damage), one.bonus) for one in attacks]
    places = [index for index, attack in enumerate(attacks) if attack.ranged == ranged and attack.damage]
    return max(places, key=merits.__getitem__, default=None)


def with_sensible_attacks(monster: Imported) -> Imported:
    melee, ranged = _sensible(monster.attacks, False), _sensible(monster.attacks, True)
    if melee is not None and ranged is not None and monster.attacks[ranged].is_limited:
        ranged = None  # A foe would make it every turn.
    return with_attacks(monster, melee, ranged)


def with_attacks(monster: Imported, melee: int | None, ranged: int | None) -> Imported:
    """Each is a place in `monster.attacks`, or None to go without that kind."""
    chosen = [monster.attacks[index] for index in (melee, ranged) if index is not None]
    values = _values_of(chosen, monster.rules) if chosen else dict(_HARMLESS)
    if monster.made_for and chosen:
        values |= {key: assumed(values[key].value, FOREIGN) for key in values.keys() - {"ranged", "reach", "agile"}}
    others = {key: value for key, value in monster.values.items() if key in values or key not in _KEYS}
    return replace(monster, values=others | values, melee=melee, ranged=ranged)


def _values_of(chosen: Sequence[ListedAttack], game: str) -> dict[str, Sourced]:
    first, *others = chosen
    values = {"attack": _aim(first.bonus, first, first.name), "damage": _damage(first), "ranged": Sourced(first.ranged)}
    if not first.ranged:
        usual = worked_out(tidy(rules_called(game).require_foes().melee_reach), "The usual reach")
        values["reach"] = _aim(tidy(first.reach), first) if first.reach is not None else usual
    for attack in others:
        values |= {"ranged_attack": _aim(attack.bonus, attack, attack.name), "ranged_damage": _damage(attack)}
    agile = {"agile": Sourced(first.is_agile)} if game == PATHFINDER else {}
    return values | agile | {"attacks": _count(chosen, game)}


def _aim(figure: float, attack: ListedAttack, why: str = "") -> Sourced:
    return assumed(figure, attack.aim_doubt) if attack.aim_doubt else Sourced(figure, why=why)


def _damage(attack: ListedAttack) -> Sourced:
    if attack.doubt:
        return assumed(attack.whole_damage, attack.doubt)
    if attack.is_limited:
        return assumed(attack.whole_damage, f"It cannot always use {attack.name}, but a foe will.")
    left_out = attack.left_out and f"It leaves out {attack.left_out}, which only some hits deal."
    if attack.extra_damage:
        return worked_out(attack.whole_damage, f"{attack.damage} plus {attack.extra_damage}. {left_out}".strip())
    return Sourced(attack.whole_damage, why=left_out)


def _count(chosen: Sequence[ListedAttack], game: str) -> Sourced:
    """A foe has one count for both of its attacks, and repeats the one that reaches."""
    count = min(chosen[0].per_turn, limits.ATTACKS)
    if not count:
        return assumed(1, "Its Multiattack could not be counted.")
    if game == PATHFINDER:
        return assumed(count, "A stat block does not say how many of its three actions are Strikes.")
    for attack in chosen:
        if attack.repeats != count:
            return assumed(
                count, f"A foe repeats one attack, but it makes {attack.name} {times(attack.repeats)} a turn."
            )
    return Sourced(count)


def excess_warnings(monster: Imported) -> Iterator[str]:
    """They follow the foe's present values, so a correction can end them."""
    values = monster.table()
    keys = ("damage", "ranged_damage") if monster.melee is not None else ("damage",)
    chosen = [monster.attacks[place] for place in (monster.melee, monster.ranged) if place is not None]
    for attack, key in zip(chosen, keys, strict=False):
        count, each = int(str(values["attacks"])), average(str(values.get(key, "0")))
        if attack.is_limited:
            yield f"Stronger than the real monster: a foe makes {attack.name} every turn, and the real one cannot."
        elif attack.per_turn and count > attack.repeats and count * each > (real := _real(attack, monster.attacks)):
            yield (
                f"Stronger than the real monster: {count} × {attack.name} can deal about {count * each:.0f} a turn, "
                f"not {real:.0f}. The real one makes it {times(attack.repeats)}: lower Attacks or the damage."
            )


def _real(attack: ListedAttack, attacks: Sequence[ListedAttack]) -> float:
    """The average of a turn in which it makes this attack as often as it may, and the hardest others besides."""
    others = [one for one in attacks if one.name != attack.name and one.per_turn == attack.per_turn]
    hits = [average(one.whole_damage) for one in others if one.ranged == attack.ranged for _ in range(one.repeats)]
    rest = sorted(hits, reverse=True)[: attack.per_turn - attack.repeats]
    return attack.repeats * average(attack.whole_damage) + sum(rest)
