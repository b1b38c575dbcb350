"""Work that every test in this process would repeat, or that none could see. An app in a real terminal does it all."""

from contextlib import contextmanager

from textual._compositor import Compositor
from textual._context import visible_screen_stack
from textual.css.stylesheet import Stylesheet
from textual.geometry import Region

from topout.storage import database


def parse_each_stylesheet_once(monkeypatch):
    """Textual remembers what it has parsed, but only within one app and until its theme changes."""
    parse, by_theme = Stylesheet.parse, {}

    def remembering(stylesheet):
        stylesheet._parse_cache = by_theme.setdefault(frozenset(stylesheet._variables.items()), {})
        try:
            parse(stylesheet)
        finally:
            stylesheet._parse_cache = {}

    monkeypatch.setattr(Stylesheet, "parse", remembering)


def draw_only_when_asked(monkeypatch):
    """With no terminal, Textual puts together several frames for each key and throws them away."""
    monkeypatch.setattr(Compositor, "render_update", lambda *_, **__: None)


def draw(app):
    """Lay the screen out now, and have each widget that has changed draw itself. Returns whether any had."""
    app.screen._on_timer_update()
    compositor = app.screen._compositor
    if changed := list(compositor._dirty_regions):
        compositor._dirty_regions.clear()
        visible_screen_stack.set(app._background_screens)
        list(compositor._get_renders(Region.from_union(changed)))
    return bool(changed)


def skip_syncs(monkeypatch):
    """Only a power cut could tell."""
    writing = database.writing

    @contextmanager
    def unsynced(*arguments):
        with writing(*arguments) as connection:
            connection.execute("PRAGMA synchronous = OFF")
            yield connection

    monkeypatch.setattr(database, "writing", unsynced)
    monkeypatch.setattr("topout.storage.files._sync", lambda _: None)
