"""How numbers and lists are written, everywhere."""

from collections.abc import Iterable


def figure(value: float) -> str:
    return f"{value:.3f}".rstrip("0").rstrip(".")


def metres(value: float) -> str:
    return f"{figure(value)} m"


def signed(value: int) -> str:
    return f"{value:+d}".replace("-", "−")


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" if count == 1 else f"{count:,} {noun}s"


def percent(chance: float) -> str:
    """A whole percentage that never rounds a risk to 0% or a doubt to 100%."""
    if 0 < chance < 0.01:
        return "<1%"
    if 0.99 < chance < 1:
        return ">99%"
    return f"{chance:.0%}"


def edge_words(edge: int) -> str:
    """Net favour (positive) or slights (negative)."""
    return counted(edge, "favour") if edge > 0 else counted(-edge, "slight")


def listed(items: Iterable[str]) -> str:
    *rest, last = items
    return f"{', '.join(rest)} and {last}" if rest else last
