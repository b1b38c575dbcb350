"""A foe repeats one attack, so it can deal more than a monster that mixes several."""

from collections.abc import Iterator, Sequence

from topout.prepare.importing.creature import Attack, Imported
from topout.prepare.importing.monsters.choosing import average
from topout_rules.words import times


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


def _real(attack: Attack, attacks: Sequence[Attack]) -> float:
    """The average of a turn in which it makes this attack as often as it may, and the hardest others besides."""
    others = [one for one in attacks if one.name != attack.name and one.per_turn == attack.per_turn]
    hits = [average(one.whole_damage) for one in others if one.ranged == attack.ranged for _ in range(one.repeats)]
    rest = sorted(hits, reverse=True)[: attack.per_turn - attack.repeats]
    return attack.repeats * average(attack.whole_damage) + sum(rest)
