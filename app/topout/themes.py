"""Topout's two Textual themes, and the colours that any theme gives to the pictures."""

from functools import cache
from typing import Literal, NamedTuple

from textual.color import Color
from textual.theme import BUILTIN_THEMES, Theme


def _theme(name: str, colours: dict[str, str], climbers: str) -> Theme:
    return Theme(
        name,
        dark=name.startswith("dark"),
        background=colours["page"],
        surface=colours["page"],
        panel=colours["chosen"],
        foreground=colours["text"],
        primary=colours["accent"],
        accent=colours["accent"],
        secondary=colours["info"],
        success=colours["good"],
        warning=colours["warn"],
        error=colours["danger"],
        variables={f"ink-{ink}": colour for ink, colour in colours.items()}
        | {f"ink-climber{index}": colour for index, colour in enumerate(climbers.split())},
    )


DARK = _theme(
    "dark",
    {
        "page": "#14171c",
        "text": "#dde1e7",
        "muted": "#929bab",
        "faint": "#4b5463",
        "chosen": "#2b2f36",
        "accent": "#f2b544",
        "good": "#7ccf8a",
        "warn": "#ff9f5a",
        "danger": "#ff7a7a",
        "info": "#6cb6ff",
    },
    climbers="#5fd0d6 #e99bd8 #b5d96b #9fa8ff #f5d58a #6fe0b0 #f2a9a0 #c9b3f0",
)
LIGHT = _theme(
    "light",
    {
        "page": "#faf7f0",
        "text": "#22262d",
        "muted": "#5f6773",
        "faint": "#b3ad9f",
        "chosen": "#e9e7e1",
        "accent": "#8f5400",
        "good": "#1c7232",
        "warn": "#ad4a00",
        "danger": "#bd2222",
        "info": "#155fae",
    },
    climbers="#006f78 #9c2d85 #4d6b00 #4149c4 #7a6000 #00704a #9a4335 #6d3fb5",
)
# A terminal with sixteen colours would round the others to ones that cannot be read, or told apart.
_BLACK, _GREY, _SILVER, _WHITE = "#000000", "#555555", "#aaaaaa", "#ffffff"
DARK_16 = _theme(
    "dark-16",
    {"page": _BLACK, "chosen": _BLACK, "text": _WHITE, "muted": _SILVER, "faint": _GREY}
    | {"accent": "#ffff55", "good": "#55ff55", "warn": "#ff55ff", "danger": "#ff5555", "info": "#55ffff"},
    climbers="#55ffff #ff55ff #55ff55 #ffff55 " * 2,
)
LIGHT_16 = _theme(
    "light-16",
    {"page": _WHITE, "chosen": _WHITE, "text": _BLACK, "muted": _GREY, "faint": _SILVER}
    | {"accent": "#0000aa", "good": _BLACK, "warn": "#aa00aa", "danger": "#aa0000", "info": "#0000aa"},
    climbers="#0000aa #aa00aa #aa0000 #000000 " * 2,
)
OWN_THEMES = {theme.name: theme for theme in (DARK, LIGHT, DARK_16, LIGHT_16)}
THEMES = {"dark": DARK, "light": LIGHT} | {name: theme for name, theme in BUILTIN_THEMES.items() if "ansi" not in name}
"""Those that the GM can choose."""


@cache
def colours(name: str) -> dict[str, str]:
    """The colour of each ink. One of Textual's themes is laid over whichever of ours is nearer."""
    theme = OWN_THEMES.get(name) or THEMES[name]
    ours = OWN_THEMES.get(name) or (DARK if theme.dark else LIGHT)
    inks = {variable.removeprefix("ink-"): colour for variable, colour in ours.variables.items()}
    if theme is ours:
        return inks
    page, text = Color.parse(theme.background or inks["page"]), Color.parse(theme.foreground or inks["text"])
    blends = {"page": 0.0, "chosen": 0.1, "faint": 0.35, "muted": 0.75, "text": 1.0}
    tints = {ink: page.blend(text, share).hex6 for ink, share in blends.items()}
    # At 256 colours, only a near grey stays a quiet background.
    hue, saturation, lightness = page.blend(text, blends["chosen"]).hsl
    tints["chosen"] = Color.from_hsl(hue, min(saturation, 0.1), lightness).hex6
    return inks | tints | {"accent": Color.parse(theme.primary).hex6}


class Colouring(NamedTuple):
    """What the wall's picture has to suit."""

    is_light: bool
    colours: Literal["all", "256", "none"]


FULL_COLOUR = Colouring(is_light=False, colours="all")


def colouring_of(theme: str | None, colour_system: str | None = "truecolor") -> Colouring:
    """There is no theme under NO_COLOR. Sixteen colours are too few to paint with."""
    if theme is None or colour_system not in ("truecolor", "256"):
        return Colouring(is_light=False, colours="none")
    return Colouring(not (OWN_THEMES.get(theme) or THEMES[theme]).dark, "256" if colour_system == "256" else "all")
