"""What each ink looks like in each theme."""

from functools import cache, lru_cache

from msgspec import Struct
from rich.style import Style

_CLIMBER_INKS = 8


class Look(Struct, frozen=True):
    colour: str
    background: str
    bold: bool


def climber_ink(climber_id: int) -> str:
    return f"climber{climber_id % _CLIMBER_INKS}"


@lru_cache(maxsize=4096)
def mix(colour: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(first + (second - first) * share) for first, second in pairs).hex()


@cache
def look(theme: str, ink: str) -> Look:
    """An ink's words are colours, by name or as "#rrggbb", "on-" a colour, "bold" and "reverse". Later words win."""
    from topout.themes import colours  # It brings Textual, which a command that prints plain rows does without.

    named, words = colours(theme), ink.split()
    colour, background = named["text"], named["page"]
    for word in words:
        if word.startswith("on-"):
            background = named.get(word[3:], word[3:])
        elif word not in ("bold", "reverse"):
            colour = named.get(word, word)
    if "reverse" in words:
        colour, background = named["page"], colour
    return Look(colour, background, "bold" in words)


@cache
def style(theme: str | None, ink: str, on_page: bool = True) -> Style:
    """With no theme (NO_COLOR), only weight and reverse are left."""
    if theme is None:
        words = ink.split()
        return Style(bold="bold" in words, reverse="reverse" in words, dim="faint" in words)
    seen = look(theme, ink)
    painted = on_page or seen.background != look(theme, "").background
    return Style(color=seen.colour, bgcolor=seen.background if painted else None, bold=seen.bold)
