"""How numbers and lists are written, everywhere."""

import re
from collections.abc import Iterable, Sequence


def figure(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


def signed(value: int) -> str:
    return f"{value:+d}".replace("-", "−")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def times(count: int) -> str:
    return {1: "once", 2: "twice", 3: "three times"}.get(count, f"{count:,} times")


def percent(chance: float) -> str:
    """A whole percentage that never rounds a risk to 0% or a doubt to 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    if 0.99 < chance < 1:
        return ">99%"
    return f"{chance:.0%}"


def listed(items: Iterable[str], joint: str = "and") -> str:
    *rest, last = [*items] or [""]
    return f"{', '.join(rest)} {joint} {last}" if rest else last


def some_names(names: Sequence[str], most: int = 5) -> str:
    """Those beyond the first few are counted."""
    return listed(names if len(names) <= most + 1 else [*names[:most], counted(len(names) - most, "other")])


def closed(text: str, mark: str = ".") -> str:
    """With a closing mark, unless a user's words have ended it with their own."""
    return text if text.endswith((".", "!", "?")) else text + mark


def in_sentences(*parts: str) -> str:
    """Those that are not empty, with no full stop after the last."""
    return ". ".join(filter(None, parts))


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, it leaves the other letters alone."""
    return text[:1].upper() + text[1:]


def as_markdown_text(text: str) -> str:
    """Anybody's words stay words in Markdown."""
    return re.sub(r"([!-/:-@\[-`{-~])", r"\\\1", text)
