"""Big letters, for a name that must be read across a room."""

import unicodedata
from itertools import zip_longest

from topout.render.text import Row, Span

# Each glyph is five rows of pixels. Most are three wide: one octal digit a row.
_NARROW = {
    "A": "25755", "B": "65656", "C": "34443", "D": "65556", "E": "74647", "F": "74644", "G": "34553", "H": "55755",
    "I": "72227", "J": "11152", "K": "55655", "L": "44447", "O": "75557", "P": "65644", "R": "65655", "S": "34216",
    "T": "72222", "U": "55557", "V": "55552", "X": "55255", "Y": "55222", "Z": "71247", "0": "75557", "1": "26227",
    "2": "71747", "3": "71317", "4": "55711", "5": "74717", "6": "74757", "7": "71111", "8": "75757", "9": "75717",
    "-": "00700", "'": "22000", ".": "00002", "!": "22202", "+": "02720", ",": "00024", " ": "00000",
}  # fmt: skip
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
    scale = min(4, width // max(1, len(pixels[0])), height * 2 // 5)
    lines = ["".join(pixel * scale for pixel in line) for line in pixels for _ in range(scale)]
    pairs = zip_longest(lines[::2], lines[1::2], fillvalue="0" * len(pixels[0]) * scale)
    return [(Span("".join(_HALVES[pair] for pair in zip(*two, strict=True)), ink),) for two in pairs]
