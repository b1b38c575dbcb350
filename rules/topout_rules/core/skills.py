"""What a game says of skills: where it keeps them, and which are saves."""

from collections.abc import Iterable, Mapping
from functools import cached_property

from msgspec import Struct

from topout_rules.core.creatures import Creature
from topout_rules.words import capitalised, counted, listed, signed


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
        on_sheet = getattr(creature.sheet, self.on_sheet[skill]) if skill in self.on_sheet else None
        return next((own.score for own in creature.skills if own.name == skill), on_sheet)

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
    """The end of a sentence that names a skill and those who lack it. Empty if nobody does."""
    if not (names := [one.name for one in creatures if skills.given(one, skill) is None]):
        return ""
    some = listed(names if len(names) < 7 else [*names[:5], counted(len(names) - 5, "other")])
    score = skills.missing if skills.usual_target is None else signed(skills.missing)
    return f"{skills.label(skill)}, which is missing for {some}, and counts as {score}."
