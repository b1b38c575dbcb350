"""Words, flags and lists, as people type them. Each reader takes a TOML value or typed text, or refuses with a fix."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from topout_rules.core import NEW_PARAGRAPH, Refusal, as_text, fold, limits, shown, suggestion

T = TypeVar("T")
Reader = Callable[[object], T]

NOTHING = ("", "none", "off", "no", "false")
_SPELLINGS = {"defense": "defence", "defenses": "defences", "favor": "favour", "favors": "favours"}
_DASHES = str.maketrans("−–—", "---")
_BIDI_CONTROLS = ("LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI")


def is_control(character: str) -> bool:
    """Whether a character would steer a terminal or break an export, rather than be shown."""
    return (
        unicodedata.category(character) in ("Cc", "Cs", "Zl", "Zp")
        or unicodedata.bidirectional(character) in _BIDI_CONTROLS
        or character in "\ufffe\uffff"
    )


def printable(text: str) -> str:
    """Text from outside the readers, such as a file's name, made safe to show."""
    return text if text.isprintable() else "".join("�" if is_control(c) else c for c in text)


def word(value: object) -> str:
    """A keyword in its standard case and spelling."""
    if isinstance(value, list | dict):
        raise Refusal(f"one value is needed here, not a {'list' if isinstance(value, list) else 'table'}.")
    return _standard(as_text(value))


@lru_cache(maxsize=2048)
def _standard(text: str) -> str:
    folded = fold(text).translate(_DASHES)
    return _SPELLINGS.get(folded, folded)


def key(value: object) -> str:
    return word(value).replace(" ", "_").replace("-", "_")


def prose(value: object) -> str:
    """Text to be read. It is kept on one line, where forms can edit it, with a mark for each blank line."""
    parts = filter(str.strip, re.split(r"\n[ \t\r]*\n", as_text(value))) if isinstance(value, str) else ()
    return text(limits.TEXT)(f" {NEW_PARAGRAPH} ".join(parts) or value)


def text(limit: int = limits.NAME, required: bool = False) -> Reader[str]:
    def read(value: object) -> str:
        word(value)  # Refuses a list or a table.
        cleaned = unicodedata.normalize("NFC", " ".join(as_text(value).split()))
        if len(cleaned) > limit:
            raise Refusal(f"this text has {len(cleaned):,} characters, and the limit is {limit:,}.")
        if not cleaned.isprintable() and any(map(is_control, cleaned)):
            raise Refusal(f"{shown(cleaned)} holds a control character. Take it out.")
        if required and all(unicodedata.category(c) in ("Cf", "Mn", "Zs") for c in cleaned):
            raise Refusal("this cannot be blank.")
        return cleaned

    return read


def flag(value: object) -> bool:
    typed = word(value)
    if typed not in ("true", "yes", "y", "on", "1", "false", "no", "n", "off", "0"):
        raise Refusal(f"{shown(value)} is neither true nor false.")
    return typed in ("true", "yes", "y", "on", "1")


def choice(options: Sequence[str]) -> Reader[str]:
    def read(value: object) -> str:
        typed = word(value).replace("_", " ")
        if typed not in options:
            raise Refusal(f"{shown(value)} is not known here. {suggestion(typed, options)}")
        return typed

    return read


def optional(reader: Reader[T], unset: Sequence[str] = NOTHING) -> Reader[T | None]:
    """Any of the words for `unset` is read as None."""
    return lambda value: None if not isinstance(value, list) and word(value) in unset else reader(value)


def items(value: object, separators: str = r"[,;\s]+") -> list[object]:
    """A list, or one string that stands for a list."""
    if isinstance(value, list):
        return value
    if word(value) in NOTHING:
        return []
    return [item for item in re.split(separators, " ".join(as_text(value).split())) if item.strip()]


def choices(options: Sequence[str]) -> Reader[tuple[str, ...]]:
    def read(value: object) -> tuple[str, ...]:
        words = (part for item in items(value) for part in items(word(item)) if part not in ("and", "&"))
        chosen = list(map(choice(options), words))
        if twice := next((one for one in options if chosen.count(one) > 1), None):
            raise Refusal(f"{shown(twice)} is there twice, and counts only once. Take one out.")
        return tuple(option for option in options if option in chosen)

    return read
