"""What Textual's command palette finds."""

from collections.abc import Sequence

from msgspec import Struct
from textual.command import CommandList, CommandPalette, DiscoveryHit, Hit, Hits, Provider
from textual.content import Content

from topout.choices import Then, closeness
from topout.ui.resizing import ResizingScreen


class PaletteEntry(Struct, frozen=True):
    about: str
    key: str
    words: str
    """More words by which it is found."""
    run: Then
    why_not: str = ""
    """If it cannot work now."""

    @property
    def shown(self) -> Content:
        key = (f"{self.key:>8}  ", "bold $ink-accent")
        if self.why_not:
            return Content.assemble(key, (self.about, "$ink-muted"), (f"\n{'':10}{self.why_not}", "$ink-warn"))
        return Content.assemble(key, self.about)

    def score(self, query: str) -> float:
        typed, words = " ".join(query.lower().split()), f" {self.words.lower()} "
        if f" {typed}" in words:
            return 6 if words.startswith(f" {typed} ") else 5 if f" {typed} " in words else 4
        return max(closeness(query, self.about), min(2, closeness(query, f"{self.words} {self.about}")))


class Palette(CommandPalette, ResizingScreen[None]):
    def __init__(self, entries: Sequence[PaletteEntry]) -> None:
        super().__init__([_provider_of(entries)], placeholder="Search every action…")

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A list with no room fails to page."""
        is_paging = parameters in (("page_up",), ("page_down",))
        return not is_paging or bool(self.query_one(CommandList).scrollable_content_region)


def _provider_of(entries: Sequence[PaletteEntry]) -> type[Provider]:
    class Entries(Provider):
        async def discover(self) -> Hits:
            for entry in entries:
                yield DiscoveryHit(entry.shown, entry.run, entry.about)

        async def search(self, query: str) -> Hits:
            scores = [entry.score(query) for entry in entries]
            least = 2 if max(scores, default=0) > 1 else 1  # Scattered letters count only if nothing fits better.
            for entry, score in zip(entries, scores, strict=True):
                if score >= least:
                    yield Hit(score, entry.shown, entry.run, entry.about)

    return Entries
