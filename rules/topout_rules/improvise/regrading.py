"""A wall made easier or harder a notch at a time. Only holds and angles change, so its targets are the game's own."""

from collections.abc import Callable, Iterator, Sequence

from topout_rules.core.frozen import replace
from topout_rules.core.wall import DEGREES, HOLDS, Section

Sections = tuple[Section, ...]
TargetOf = Callable[[Section], int]

_SHEER, _GENTLEST = DEGREES.index(90), DEGREES.index(60)


def ever_easier(sections: Sections, target_of: TargetOf) -> list[Sections]:
    """Each wall has the hardest section of the one before eased."""
    return _notch_by_notch([_easier(one, target_of) for one in sections], lambda one: -target_of(one))


def ever_harder(sections: Sections, target_of: TargetOf) -> list[Sections]:
    """Each wall has the easiest section of the one before stiffened."""
    return _notch_by_notch([list(_harder(section)) for section in sections], target_of)


def _easier(section: Section, target_of: TargetOf) -> list[Section]:
    """One for each lower target, as steep as can be. None does away with the roll, or the wall might have none."""
    rocks = (replace(section, angle=a, holds=h) for a in DEGREES[_GENTLEST : section.row + 1] for h in HOLDS)
    by_target = {target_of(rock): rock for rock in rocks}
    return [section, *(by_target[t] for t in sorted(by_target, reverse=True) if 0 < t < target_of(section))]


def _harder(section: Section) -> Iterator[Section]:
    yield section
    if section.holds == "large":
        yield (section := replace(section, holds="small"))
    if section.row < _SHEER:
        yield replace(section, angle=DEGREES[section.row + 1])


def _notch_by_notch(versions: Sequence[list[Section]], order: TargetOf) -> list[Sections]:
    """`versions` has those of each section, from the present one on. It is used up."""
    walls = []
    while can_change := [own for own in versions if len(own) > 1]:
        min(can_change, key=lambda own: (order(own[0]), own[0].length)).pop(0)
        walls.append(tuple(own[0] for own in versions))
    return walls
