"""An import while the GM looks it over: what is shown of each creature, and their corrections."""

from collections.abc import Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from topout.prepare.importing.applying import Update, namesake, updated
from topout.prepare.importing.creature import SKILL, Import, Imported, Origin, Value, assumed
from topout.prepare.importing.fitting import corrected, field_for
from topout.prepare.importing.monsters.choosing import with_attacks
from topout.prepare.importing.wording import attack_text, value_text
from topout.prepare.part_kinds import usual_height
from topout_rules import Refusal, RuleSet, Scene, limits
from topout_rules.fields import numbers
from topout_rules.names import fold

MELEE, RANGED, COUNT = "melee choice", "ranged choice", "count"
"""Lines that are no scene-file key."""
_SECRECY = {"hidden": ("Hidden", "no"), "alias": ("Alias", "none")}
"""No stat block gives these."""
_ATTACKS = (MELEE, RANGED, "attacks", "attack", "damage", "ranged_attack", "ranged_damage")
_FIRST = ("name", "height", COUNT, *_SECRECY, *_ATTACKS)


class Line(Struct, frozen=True):
    key: str
    label: str
    text: str
    origin: Origin | None = None
    """None for a choice that is the GM's to make."""
    why: str = ""
    old: str = ""
    """What it replaces, in a climber who is updated."""


class Entry(Struct):
    creature: Imported
    count: int = 1


class Review:
    def __init__(self, rules: RuleSet, climbers: Sequence[Mapping[str, object]] = (), scene: Scene | None = None):
        """`climbers` are the tables of those who are there already. With no `scene`, there is no place for a foe."""
        self.rules, self._climbers, self._scene = rules, climbers, scene
        self.entries: list[Entry] = []
        self.notes: list[str] = []

    @property
    def creatures(self) -> list[Imported]:
        """With each foe as many times as it is wanted."""
        return [entry.creature for entry in self.entries for _ in range(entry.count)]

    def add(self, found: Import) -> None:
        """All or none. A climber who comes twice is as the later one has them."""
        for creature in [self._placed(one) if one.kind == "foe" else one for one in found.creatures]:
            if creature.kind == "climber":
                same = ("climber", fold(creature.name))
                self.entries = [one for one in self.entries if (one.creature.kind, fold(one.creature.name)) != same]
            self.entries.append(Entry(creature))
        self.notes = list(dict.fromkeys([*self.notes, *found.notes]))

    def _placed(self, foe: Imported) -> Imported:
        if self._scene is None:
            raise Refusal(f"{foe.name} is a monster, and a party holds only climbers. Paste it into a scene.")
        chases = bool(foe.table().get("chases"))
        why = "It starts where the party does." if chases else "It waits at the party's goal."
        return replace(foe, values=foe.values | {"height": assumed(usual_height(self._scene, chases), why)})

    def update_of(self, creature: Imported) -> Update | None:
        """None for somebody new."""
        place = namesake(creature, (table["name"] for table in self._climbers))
        return None if place is None or creature.kind == "foe" else updated(self._climbers[place], creature)

    def lines(self, entry: Entry) -> list[Line]:
        """Skills come last. In an update, what changes comes first."""
        creature, update = entry.creature, self.update_of(entry.creature)
        lines = [self._line(creature, key, value, update) for key, value in creature.values.items()]
        if creature.kind == "foe":
            lines.append(Line(COUNT, "How many", str(entry.count)))
            lines += [Line(key, *usual) for key, usual in _SECRECY.items() if key not in creature.values]
            lines += [_choice(creature, key) for key in (MELEE, RANGED) if len(_options(creature, key)) > 1]

        def rank(line: Line) -> tuple[bool, bool, bool, int]:
            place = _FIRST.index(line.key) if line.key in _FIRST else len(_FIRST)
            return line.key != "name", line.key.startswith(SKILL), not line.old, place

        return sorted(lines, key=rank)

    def _line(self, creature: Imported, key: str, value: Value, update: Update | None) -> Line:
        field = field_for(self.rules, creature.kind, key)
        line = Line(key, field.label, value_text(field, value.value), value.origin, value.why)
        if update and key in update.changes:
            return replace(line, old=value_text(field, update.changes[key].old))
        if update and key in update.kept:
            why = f"It stays, as the import only assumes {line.text}."
            return Line(key, field.label, value_text(field, update.kept[key].old), None, why)
        return line

    def correct(self, entry: Entry, key: str, typed: str) -> None:
        if key in (MELEE, RANGED):
            raise Refusal("Choose an attack with ← and →, or correct its numbers on the lines below.")
        if key == COUNT:
            entry.count = numbers.whole(1, limits.FOES)(typed)
            return
        creature = corrected(entry.creature, key, typed)
        others = (one.creature.name for one in self.entries if one is not entry and one.creature.kind == "climber")
        if creature.kind == "climber" and namesake(creature, others) is not None:
            raise Refusal(f"Another climber here is called {creature.name}.")
        moves = key == "chases" and creature.values["height"].origin is Origin.ASSUMED
        entry.creature = self._placed(creature) if moves else creature

    def choose_attack(self, entry: Entry, key: str, step: int) -> None:
        """The next or the previous one of its kind, or none."""
        foe, options = entry.creature, _options(entry.creature, key)
        chosen = options[(options.index(foe.melee if key == MELEE else foe.ranged) + step) % len(options)]
        entry.creature = with_attacks(foe, *((chosen, foe.ranged) if key == MELEE else (foe.melee, chosen)))


def _options(foe: Imported, key: str) -> list[int | None]:
    return [*(place for place, attack in enumerate(foe.attacks) if attack.ranged == (key == RANGED)), None]


def _choice(foe: Imported, key: str) -> Line:
    place, names = foe.melee if key == MELEE else foe.ranged, [one for one in _options(foe, key) if one is not None]
    why = f"← → choose: {'; '.join(attack_text(foe.attacks[one]) for one in names)}; or none"
    label = "In melee" if key == MELEE else "At range"
    return Line(key, label, f"‹ {'none' if place is None else foe.attacks[place].name} ›", None, why)
