"""Names cut short for a crowded wall, never so that two look alike."""

from collections import Counter
from functools import lru_cache

LETTERS = (20, 8, 5, 3, 2, 1)


@lru_cache(maxsize=8)
def short_names(names: tuple[str, ...]) -> list[tuple[str, ...]]:
    """Each name at each length. Where a cut would match another, it ends in the name's place in the list."""
    forms = []
    for letters in LETTERS:
        starts = Counter(name[:letters].casefold() for name in names)
        forms.append(
            [
                name[:letters]
                if len(name) <= letters or starts[name[:letters].casefold()] == 1
                else f"{name[: max(1, letters - 1)]}{place}"
                for place, name in enumerate(names, 1)
            ]
        )
    return list(zip(*forms, strict=True))


def needs_places(names: tuple[str, ...]) -> bool:
    """Whether any short name uses its place, so that the party panel should show them."""
    return any(not name.startswith(forms[-1]) for name, forms in zip(names, short_names(names), strict=True))
