"""The start screen's prompt, which says what Enter will do."""

from collections.abc import Mapping

from topout.prepare.library import Library, LibraryEntry
from topout.render.text import Span
from topout_rules.words import listed

WHILE_SEARCHING = Span("Enter keeps the matches in view. Esc shows everything again.")


def prompt_for(library: Library, entry: LibraryEntry | None, keys: Mapping[str, str], condition: str) -> Span:
    """`condition` says how a party arrives from its last climb."""
    if entry is None:
        return Span(f"Nothing matches. {keys['back'].title()} shows everything again.")
    details = library.details(entry)
    if details.error:
        return Span(details.error, "warn")
    names = details.names
    match entry.kind:
        case "climb":
            deed = f"continues with {listed(names)}"
        case "sample" | "scene":
            deed = f"starts a climb with {listed(names)}" + (f", {condition}" if condition else "")
        case "party":
            deed = f'chooses this party, and {keys["edit_scene"]} edits it. In a scene: party = "{entry.path.stem}"'
        case "folded":
            deed = "lists the samples of the other games"
        case "deleted":
            deed = f"brings it back, and {keys['remove']} erases it for good"
        case _:
            deed = "goes on editing it"
    return Span(f"{keys['choose'].title()} {deed}.")
