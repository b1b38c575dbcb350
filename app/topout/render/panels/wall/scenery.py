"""What each terrain, weather, grip and kind of way looks like. The colours are those of a dark theme."""

from typing import Literal, NamedTuple

PAINTS = {
    "k": "#15131a", "s": "#55565f", "S": "#8b8c96", "w": "#b4b0a2", "W": "#e6e9ef",
    "b": "#4a3220", "B": "#8a6238", "r": "#6e2f2c", "R": "#9c463c", "o": "#e08a2c", "y": "#ffd166",
    "d": "#1c3d24", "g": "#2b5e2f", "G": "#4b8a3c", "c": "#4c6088", "C": "#6d7fa6", "v": "#5a4aa8", "V": "#9d8cf0",
}  # fmt: skip


class Prop(NamedTuple):
    """A small picture, and where it goes. Those on the face and in the air come again and again up the wall."""

    place: Literal["horizon", "sky", "air", "face", "top"]
    side: Literal["left", "middle", "right", "all along"]
    pixels: tuple[str, ...]
    """From the top down. A letter is one of the `PAINTS`, and a digit is so many tenths of the `wash`."""
    wash: str = ""
    shift: tuple[int, int] = (0, 0)
    """To the right, and up."""


def _skyline(heights: str, wash: str) -> Prop:
    """`heights` has a digit for each column. The same outline stands behind it, higher and fainter."""
    pairs = list(zip(map(int, heights), map(int, heights[11:] + heights[:11]), strict=True))
    rows = ("".join("6" if y < near else "3" if y < far + 3 else " " for near, far in pairs) for y in range(12))
    return Prop("horizon", "all along", tuple(rows)[::-1], wash)


FLAG = Prop("top", "middle", ("Soo ", "Sooo", "S   ", "S   "))
_TOWN, _WOODS = _skyline("2234322556655333447744223321122", "#0c0e1c"), _skyline("3454345654434543234", "#0c2018")
_PEAKS = _skyline("1234567898765434567654321234543211", "#12172c")
_BATTLEMENTS = Prop("top", "all along", ("SS  ", "ss  ", "ssss"))
_GLOW = Prop("air", "right", (
    "   111111", " 11122221", " 12223332", "112335553", "112356665", "112356665", "112335553", " 12223332",
    " 11122221", "   111111",
), "#8a5a1c", (0, -4))  # fmt: skip
_CANOPY = Prop("top", "middle", (
    "         dgGGgd  gGGg         ",
    "     ddgGGGggGGggGGGGggd      ",
    "   dgGGGggggGGGggggGGGGggd    ",
    " dgGGgggGGggggddgGGgggGGGggd  ",
    "dgggggdgGGGggddggggggddggGGgd ",
    "dggddgggggddggGGggddggGggggdd ",
    " dddgGggddddgggggddddgggddgd  ",
    "   dgggddd ddgdd  ddggddddd   ",
    "    dddd           ddddd      ",
), shift=(0, -3))  # fmt: skip


class Material(NamedTuple):
    """Blocks of one size, each in a shade of its own between `dark` and `light`."""

    dark: str
    light: str
    width: int
    height: int
    slant: float = 0.0
    """How far the courses lean, as in natural rock. Level ones have joints between them."""
    signs: str = ""
    """They are repeated all over it."""


class Terrain(NamedTuple):
    face: Material
    slope: Material
    """Of a section at 60° or less: a roof, or a hillside."""
    footings: tuple[str, str, str]
    """The colours of the ground, the ledges and the top."""
    form: Literal["cliff", "column", "shaft", "cave"]
    """A column has sky on both sides. A shaft has a wall on the other side, and a cave has a roof as well."""
    props: tuple[Prop, ...]


_CRAG, _EARTH = Material("#231f20", "#8c7f6c", 5, 4, 0.6), Material("#1d140e", "#7b5837", 9, 2, 0.2)
_SLATES, _NET = Material("#1c2029", "#66738a", 3, 2), Material("#0f1626", "#22304a", 40, 40, 0.01, "┼─")
TERRAINS = {
    "cliff": Terrain(_CRAG, Material("#232620", "#7f8560", 5, 4, 0.6), ("#3f5a34", "#b8ab8c", "#5c9445"), "cliff", (
        _PEAKS, Prop("top", "left", ("   g  ", "  dGg ", "  ggd ", " dgGgd", "   b  ")),
    )),
    "tower": Terrain(
        Material("#22212b", "#85838f", 5, 3), Material("#2c1618", "#a4503f", 3, 2), ("#3b4a33", "#b9b4a6", "#b9b4a6"),
        "column", (_TOWN, _BATTLEMENTS, Prop("face", "middle", (" k ", "kyk", "kyk", "kok", "SSS"))),
    ),
    "castle": Terrain(Material("#27231f", "#8f8672", 7, 3), _SLATES, ("#44582f", "#c4baa0", "#a09884"), "cliff", (
        _WOODS, _BATTLEMENTS, Prop("face", "middle", (" k ", " k ", "kkk", " k ", " k ", "www")),
    )),
    "house": Terrain(Material("#2e1a17", "#9a5a44", 4, 2), _SLATES, ("#4b4a50", "#a8814f", "#8b8c96"), "cliff", (
        _TOWN, Prop("top", "left", ("    S", "   s ", " SSS ", " RRr ", " RRr ")),
        Prop("face", "middle", ("bbbbb", "bybyb", "bybyb", "bobob", "wwwww")),
    )),
    "tree": Terrain(
        Material("#1c130c", "#7d5633", 1, 7, 0.01), Material("#1c130c", "#7d5633", 2, 5, 0.8),
        ("#3f6b2f", "#8a6238", "#8a6238"), "column",
        (_WOODS, _CANOPY, Prop("air", "left", ("   gGg  ", " dgGGggd", "bBBbgdg ", "b  dd   "), shift=(0, 6))),
    ),
    "rigging": Terrain(_NET, _NET, ("#8a6238", "#a8814f", "#a8814f"), "column", (
        Prop("horizon", "all along", ("5 45", "7777", "9999"), "#1c5694"), Prop("top", "all along", ("B  B", "BBBB")),
        Prop("top", "middle", ("bB",) * 200, shift=(0, -194)),
        Prop("air", "left", ("BBBBBBBBB", " wwwWWww ", " wwWWWWww", " wwWWWWww", " wwwWWww ", " w     w "), "", (2, 5)),
    )),
    "ice": Terrain(
        Material("#12294a", "#6aa6cc", 3, 9, 0.25), Material("#2a3f60", "#8ca2bf", 8, 3, 0.9),
        ("#c9d8e6", "#dfeaf4", "#dfeaf4"), "cliff", (_PEAKS._replace(wash="#6078a8"),),
    ),
    "cave": Terrain(
        Material("#16131c", "#6d6478", 4, 5, 0.4), Material("#16131c", "#6d6478", 6, 3, 0.7),
        ("#4a4352", "#9a90a6", "#9a90a6"), "cave", (
            Prop("sky", "all along", ("999999999", "999 9 999", " 8  7 898", " 6     7 ", "       5 "), "#4a4352"),
            _GLOW._replace(wash="#4a3c9c"), Prop("air", "right", ("V v", "vVV", " vV")),
        ),
    ),
    "shaft": Terrain(Material("#1b1918", "#74695c", 4, 3), _CRAG, ("#4a3f33", "#a8814f", "#5c9445"), "shaft", (
        Prop("top", "right", ("BBBBBBB", "Bb    s", "B    SSS", "B    sSs", "B"), shift=(6, 0)),
        _GLOW, Prop("air", "right", ("sss", "y  ", "o  ")),
    )),
    "pit": Terrain(_EARTH, _EARTH, ("#3a2a1c", "#9c7a4c", "#5c9445"), "shaft", (
        Prop("top", "all along", ("  G    g ", " gGg   G ")), Prop("face", "middle", ("w   w", " www ", "w   w")),
        Prop("air", "right", ("  bB", " Bb ", "b   ")),
    )),
}  # fmt: skip


class Strewn(NamedTuple):
    """A sign that is strewn over the sky or the rock, and that tints the rock with its colour."""

    sign: str
    colour: str
    apart: int
    tint: float = 0.0
    meaning: str = ""


class Weather(NamedTuple):
    zenith: str
    horizon: str
    emblem: tuple[str, ...]
    strewn: Strewn


WEATHERS = {
    "fair": Weather("#102748", "#38507a", (" yy  ", "yyyy ", "yyyy ", " oo  "), Strewn(" ", "#ffcf8a", 1, 0.06)),
    "rain": Weather(
        "#1b222e", "#323d4d", ("    CCC      ", "  CCCCCCc CC ", "cCCCCCcccCCCc", " cccccccccc  "),
        Strewn("╱", "#52749c", 14, 0.15),
    ),
    "wind": Weather("#142846", "#34486a", ("   CCCCCc   ", "ccCCCccc cc "), Strewn("~", "#7f95b8", 37)),
    "frost": Weather("#17264a", "#374a70", (" WW  ", "WWWw ", "WWww ", " ww  "), Strewn("*", "#b4ccec", 29, 0.15)),
    "night": Weather("#080a1c", "#232650", (" WW ", "WW  ", "WW  ", "wWW ", " wW "), Strewn("·", "#7078c4", 23, 0.1)),
    "storm": Weather(
        "#141020", "#35304a",
        ("  sscccss  ", "sscccCccsss", " sssssysss ", "     yy    ", "    yyyy   ", "      y    ", "     y     "),
        Strewn("╱", "#5a5688", 10, 0.2),
    ),
}  # fmt: skip
GRIPS = {
    "small": Strewn("·", "#d8cdb4", 11, 0, "Small holds"),
    "large": Strewn("▬", "#c9bd9f", 13, 0, "Large holds"),
    "wet": Strewn("┆", "#3d9be0", 7, 0.45, "Wet rock"),
    "slick": Strewn("╱", "#8fe8d0", 8, 0.2, "Slick rock"),
    "loose": Strewn("∴", "#f0a050", 6, 0.12, "Loose rock"),
    "smooth": Strewn(" ", "#a8a8b4", 1, 0.25, "Smooth rock is pale, with no holds and no grain"),
}


class Line(NamedTuple):
    """How a way is drawn up the rock: its rows of signs or, with no colour, of pixels, over and over."""

    words: str
    """A way whose name holds one of them looks like this."""
    rows: tuple[str, ...]
    colour: str = ""


LINES = (
    Line("pipe gutter spout pole", (" ┃ ", " ┃ ", " ╋ "), "#9aa4b4"),
    Line("ladder rung stair step scaffold ratline", ("├─┤",), "#c9a56a"),
    Line("chain cable", (" 0 ", " │ "), "#aab0bc"),
    Line("crack chimney fissure rift gully cleft", (" k ", " kk", "  k", " kk", " k ", "kk ", "k  ")),
    Line("ivy vine creeper moss root trellis weed liana", ("dgGd ", " gggd", "Gdgg ", "ggdGg", "gGd  ", " ggGd")),
)
PLAIN_LINE = Line("", (" ╎ ",), "#d8cdb4")


class Flood(NamedTuple):
    sign: str
    ink: str
    """For a terminal with few colours."""
    colours: tuple[str, ...]
    """By the rows below its surface."""


WATER = Flood("≈", "info", ("#3f8fd0", "#2468ac", "#1c5694", "#16457e"))
FIRE = Flood("^", "danger", ("#f0902c", "#d0561c", "#a83418", "#7c2014"))
