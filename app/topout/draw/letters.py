"""Big letters, for a name that must be read across a room."""

import unicodedata

from topout.draw.text import Row, Span

# Each glyph is five rows of pixels. Most are three wide: one octal digit a row.
_NARROW = dict(
    zip(
        "ABCDEFGHIJKLOPRSTUVXYZ0123456789-'.!+ ",
        [
            "25755",
            "65656",
            "34443",
            "65556",
            "74647",
            "74644",
            "34553",
            "55755",
            "72227",
            "11152",
            "55655",
            "44447",
            "25552",
            "65644",
            "65655",
            "34216",
            "72222",
            "55557",
            "55552",
            "55255",
            "55222",
            "71247",
            "75557",
            "26227",
            "71747",
            "71317",
            "55711",
            "74717",
            "74757",
            "71111",
            "75757",
            "75717",
            "00700",
            "22000",
            "00002",
            "22202",
            "02720",
            "00000",
        ],
        strict=True,
    )
)
_GLYPHS = {letter: [f"{int(digit):03b}" for digit in code] for letter, code in _NARROW.items()} | {
    "M": ["10001", "11011", "10101", "10001", "10001"],
    "N": ["1001", "1101", "1011", "1001", "1001"],
    "Q": ["0110", "1001", "1001", "1010", "0101"],
    "W": ["10001", "10001", "10101", "11011", "10001"],
}
_HALVES = {("0", "0"): " ", ("1", "0"): "▀", ("0", "1"): "▄", ("1", "1"): "█"}


def big(text: str, ink: str, width: int, height: int) -> list[Row]:
    """The text as large as fits. No rows if nothing does, or if it has letters that this font lacks."""
    letters = [c for c in unicodedata.normalize("NFKD", text.upper()) if not unicodedata.combining(c)]
    if not all(letter in _GLYPHS for letter in letters):
        return []
    pixels = ["0".join(_GLYPHS[letter][y] for letter in letters) for y in range(5)]
    scale = min(3, width // max(1, len(pixels[0])), height * 2 // 5)
    lines = ["".join(pixel * scale for pixel in line) for line in pixels for _ in range(scale)]
    lines += ["0" * len(lines[0])] if len(lines) % 2 else []
    pairs = zip(lines[::2], lines[1::2], strict=True)
    return [(Span("".join(_HALVES[pair] for pair in zip(*two, strict=True)), ink),) for two in pairs]
