"""Exporting from inside the app: which format, which file, and then the work."""

from functools import partial
from pathlib import Path

from topout.choices import Choice
from topout.export import FORMATS, ExportRequest, export_to_file
from topout.storage import Save, free_path, typed_path
from topout.ui.dialogs import PathDialog
from topout.ui.dialogs.progress import ProgressDialog
from topout.ui.screens.base import BaseScreen
from topout_rules import choice, replace

_KINDS = (
    ("Recap", "md", False),
    ("Replay", "html", False),
    ("Whole log", "md", True),
    ("Still", "svg", False),
    ("Animation", "gif", False),
    ("Recording", "cast", False),
    ("Data", "json", False),
)
"""A label, a format, and whether it has every roll. The most wanted come first."""


def export_from(screen: BaseScreen, save: Save, typed: str) -> None:
    """`typed` is a format, then perhaps "players" and "full", then perhaps a file. What it leaves out is asked."""
    if typed:
        name, _, rest = typed.partition(" ")
        options = set()
        while (option := rest.strip().partition(" ")[0].lower().removeprefix("--")) in ("players", "full"):
            options.add(option)
            rest = rest.strip().partition(" ")[2]
        request = ExportRequest(save, choice(list(FORMATS))(name), "players" in options, full="full" in options)
        _choose_file(screen, request, rest.strip())
        return
    choices = (
        Choice(
            f"{label}{' for the players' if players else ''} ({name})",
            partial(_choose_file, screen, ExportRequest(save, name, players, full=full)),
            "with no secrets" if players else "the recap, then every roll" if full else FORMATS[name],
        )
        for label, name, full in _KINDS
        for players in (False, True)
        if players or name != "html"  # The page has no view for the GM.
    )
    screen.menu("Export", choices)


def _choose_file(screen: BaseScreen, request: ExportRequest, typed: str = "") -> None:
    def write(path: Path, overwrite: bool) -> None:
        own = replace(request, save=request.save.copy(), theme=screen.app.settings.theme)
        dialog = ProgressDialog(f"Exporting {path.name}", export_to_file(own, path, overwrite))
        screen.ask(dialog, lambda _: screen.say(f"Exported to {path.absolute()}"))

    def chosen(path: Path) -> None:
        screen.unless_taken(path, partial(write, path))

    if typed:
        chosen(typed_path(typed))
    else:
        title = request.save.current().state.title + (" players" if request.players else "")
        screen.ask(PathDialog("Export to", Path, free_path(Path(), title, f".{request.format}")), chosen)
