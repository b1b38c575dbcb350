"""What each ink looks like in each theme."""

from functools import cache

from msgspec import Struct
from rich.style import Style

_DARK = {
    "page": "#14171c",
    "text": "#dde1e7",
    "muted": "#929bab",
    "faint": "#4b5463",
    "chosen": "#28303d",
    "accent": "#f2b544",
    "good": "#7ccf8a",
    "warn": "#ff9f5a",
    "danger": "#ff6b6b",
    "info": "#6cb6ff",
    "rock0": "#454b56",
    "rock1": "#515865",
    "wet": "#3b5670",
    "here": "#75694f",
}
_LIGHT = {
    "page": "#faf7f0",
    "text": "#22262d",
    "muted": "#5f6773",
    "faint": "#b3ad9f",
    "chosen": "#ebe4d2",
    "accent": "#8f5400",
    "good": "#1c7232",
    "warn": "#ad4a00",
    "danger": "#bd2222",
    "info": "#155fae",
    "rock0": "#c4bfb4",
    "rock1": "#b4aea1",
    "wet": "#a5bdd1",
    "here": "#d1b274",
}
_DARK_CLIMBERS = ("#5fd0d6", "#e99bd8", "#b5d96b", "#9fa8ff", "#f5d58a", "#6fe0b0", "#f2a9a0", "#c9b3f0")
_LIGHT_CLIMBERS = ("#006f78", "#9c2d85", "#4d6b00", "#4149c4", "#7a6000", "#00704a", "#9a4335", "#6d3fb5")


class Look(Struct, frozen=True):
    colour: str
    background: str
    bold: bool


def climber_ink(climber_id: int) -> str:
    return f"climber{climber_id % len(_DARK_CLIMBERS)}"


def theme_names() -> list[str]:
    from textual.theme import BUILTIN_THEMES

    return ["dark", "light", *(name for name in BUILTIN_THEMES if "ansi" not in name)]


@cache
def colours(theme: str) -> dict[str, str]:
    """Our two themes, or one of Textual's laid over whichever of them is nearer."""
    if theme in ("dark", "light"):
        base, climbers = (_DARK, _DARK_CLIMBERS) if theme == "dark" else (_LIGHT, _LIGHT_CLIMBERS)
        return base | {climber_ink(index): colour for index, colour in enumerate(climbers)}
    from textual.color import Color
    from textual.theme import BUILTIN_THEMES

    other = BUILTIN_THEMES[theme]
    base = colours("dark" if other.dark else "light")
    page, text = Color.parse(other.background or base["page"]), Color.parse(other.foreground or base["text"])
    blends = {"page": 0.0, "chosen": 0.1, "faint": 0.35, "muted": 0.75, "text": 1.0}
    tints = {name: page.blend(text, share).hex6 for name, share in blends.items()}
    return base | tints | {"accent": Color.parse(other.primary).hex6}


@cache
def look(theme: str, ink: str) -> Look:
    """An ink's words are colours, "on-" a colour, "bold" and "reverse". Later words win."""
    named, words = colours(theme), ink.split()
    colour, background = named["text"], named["page"]
    for word in words:
        if word.startswith("on-"):
            background = named[word.removeprefix("on-")]
        elif word not in ("bold", "reverse"):
            colour = named[word]
    if "reverse" in words:
        colour, background = named["page"], colour
    return Look(colour, background, "bold" in words)


@cache
def style(theme: str | None, ink: str) -> Style:
    """With no theme (NO_COLOR), only weight and reverse are left."""
    if theme is None:
        words = ink.split()
        return Style(bold="bold" in words, reverse="reverse" in words, dim="faint" in words)
    seen = look(theme, ink)
    return Style(color=seen.colour, bgcolor=seen.background, bold=seen.bold)
