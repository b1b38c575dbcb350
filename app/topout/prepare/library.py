"""Everything that the start screen lists, and what Enter does there. A file is read when it is first described."""

from collections.abc import Mapping
from contextlib import closing
from datetime import datetime
from pathlib import Path
from typing import Literal

from msgspec import Struct

from topout.prepare import summaries
from topout.render import Span
from topout.storage import (
    SAMPLES,
    Save,
    deleted_files,
    left_unsaved,
    load_party,
    load_scene,
    read_text,
    recent_saves,
    refusals_about,
    rules_in,
    same_place,
    saved,
    title_in,
)
from topout_rules import Party, Refusal, Scene, State, Table, counted, default_rules, fold, listed, member_names

Kind = Literal["sample", "scene", "climb", "party", "unsaved scene", "unsaved party", "deleted", "folded"]


class LibraryEntry(Struct, frozen=True):
    kind: Kind
    heading: str
    path: Path


_OTHER_GAMES = "For other games"
FOLDED = LibraryEntry("folded", _OTHER_GAMES, next(iter(SAMPLES.values())).parent)
"""One row in place of the other games' samples."""


class Details(Struct, frozen=True):
    title: str
    facts: str
    names: tuple[str, ...] = ()
    """Of its climbers."""
    scene: Scene | None = None
    error: str = ""


class Library:
    def __init__(self, game: str = "", party: Party | None = None) -> None:
        """With a `party`, it is for choosing their next wall, and leaves out the saved climbs."""
        self.game = game or default_rules().name
        """Its samples and scenes come first."""
        self.folds = bool(game)
        """Once a game is chosen, the samples of the others are listed only to somebody who asks or searches."""
        self.party: Party | Path | None = party
        """Who climbs in place of each scene's own climbers."""
        self._lists_climbs = not party
        self._opened: list[LibraryEntry] = []
        self._details: dict[Path, Details] = {}
        self._games: dict[Path, str] = {}
        self.list_again()

    def read_again(self) -> None:
        """After an edit, which may have changed the climbers of any scene."""
        self._details.clear()
        self._games.clear()
        self.list_again()

    def list_again(self, changed: Path | None = None) -> None:
        """After files have come or gone. Of those that stay, only the one that `changed` is read again."""
        if changed:
            self._details.pop(changed, None)
            self._games.pop(changed, None)
        if isinstance(self.party, Path) and not self.party.exists():
            self.party = None
            self._details.clear()
        scenes = [LibraryEntry("sample", "Samples", path) for path in SAMPLES.values()]
        scenes += [LibraryEntry("scene", "Your scenes", path) for path in saved("scenes")]
        climbs = [LibraryEntry("climb", "Saved climbs", path) for path in self._climb_paths()]
        unfinished = climbs[:1] if climbs and self._is_under_way(climbs[0]) else []
        self.entries = [
            *(
                self._described(
                    "unsaved party" if one.kind == "party" else "unsaved scene",
                    "Not saved",
                    path,
                    Details(one.title, f"{one.kind}, {_changed_at(path)}"),
                )
                for path, one in left_unsaved()
            ),
            *(entry for entry in self._opened if entry.path.exists()),
            *(LibraryEntry("climb", "Continue", entry.path) for entry in unfinished),
            *(entry for entry in scenes if self._game_of(entry) == self.game),
            *(LibraryEntry("party", "Your parties", path) for path in saved("parties")),
            *(LibraryEntry(e.kind, _OTHER_GAMES, e.path) for e in scenes if self._game_of(e) != self.game),
            *climbs[len(unfinished) :],
            *(self._described("deleted", "Deleted", one.file, Details(one.title, one.kind)) for one in deleted_files()),
        ]
        self._details = {entry.path: self._details[entry.path] for entry in self.entries if self.is_read(entry)}

    def use_party(self, path: Path | None) -> None:
        """With none, each scene has its own climbers."""
        if path:
            load_party(path)
        self.party = path
        self.read_again()

    def find(self, path: Path) -> LibraryEntry | None:
        return next((e for e in self.entries if e.path.name == path.name and same_place(e.path, path)), None)

    def open(self, path: Path) -> LibraryEntry:
        """The entry of a scene or a save. One that is kept elsewhere is added to the list."""
        if listed_already := self.find(path):
            return listed_already
        entry = LibraryEntry("climb" if Save.looks_like(path) else "scene", "Opened", path)
        self.load(entry)
        self._opened.insert(0, entry)
        self.list_again()
        return entry

    def load(self, entry: LibraryEntry) -> Scene:
        """A scene with the chosen party, or a climb as it stands, fresh from the disk."""
        if entry.kind == "climb":
            with closing(Save.open(entry.path)) as save:
                return save.current().state
        return load_scene(entry.path, party=self.party)

    def is_read(self, entry: LibraryEntry) -> bool:
        return entry is FOLDED or entry.path in self._details

    def details(self, entry: LibraryEntry) -> Details:
        if entry is FOLDED:
            return Details(f"{counted(len(self.folded), 'more sample')}…", "")
        if entry.path not in self._details:
            try:
                self._details[entry.path] = self._read(entry)
            except Refusal as refusal:
                self._details[entry.path] = Details(entry.path.name, "cannot be opened", error=str(refusal))
        return self._details[entry.path]

    def titles(self) -> list[str]:
        return [self.details(entry).title for entry in self.entries if entry.kind != "deleted"]

    @property
    def folded(self) -> list[LibraryEntry]:
        """None for a game with no scene of its own, since there would be nothing to play."""
        scenes = [entry for entry in self.entries if entry.kind in ("sample", "scene")]
        if not self.folds or all(entry.heading == _OTHER_GAMES for entry in scenes):
            return []
        return [entry for entry in scenes if (entry.kind, entry.heading) == ("sample", _OTHER_GAMES)]

    def matching(self, query: str) -> list[LibraryEntry]:
        """Those with every word of the query in their title, facts, heading, climbers or file name."""
        if not (words := fold(query).split()):
            folded = self.folded
            return list(dict.fromkeys(FOLDED if entry in folded else entry for entry in self.entries))
        return [entry for entry in self.entries if all(word in self._searched_text(entry) for word in words)]

    def _searched_text(self, entry: LibraryEntry) -> str:
        details = self.details(entry)
        return fold(
            " ".join([details.title, details.facts, entry.heading, entry.kind, entry.path.stem, *details.names])
        )

    def _read(self, entry: LibraryEntry) -> Details:
        if entry.kind == "party":
            party = load_party(entry.path)
            names = tuple(member_names(party))
            facts = f"{party.rules}: {listed(names)}" if party.rules else listed(names)
            return Details(title_in(entry.path), facts, names)
        scene = self.load(entry)
        names = tuple(climber.name for climber in scene.climbers)
        if not isinstance(scene, State):
            return Details(scene.title, summaries.scene_of(scene), names, scene)
        return Details(scene.title, f"{summaries.progress_of(scene)}, {_changed_at(entry.path)}", names, scene)

    def _game_of(self, entry: LibraryEntry) -> str:
        if entry.path not in self._games:
            self._games[entry.path] = rules_in(entry.path) or default_rules().name
        return self._games[entry.path]

    def _climb_paths(self) -> list[Path]:
        paths = recent_saves.saved_climbs() if self._lists_climbs else []
        opened = {entry.path.resolve() for entry in self._opened}
        return [path for path in paths if path not in opened]

    def _described(self, kind: Kind, heading: str, path: Path, details: Details) -> LibraryEntry:
        """For unsaved work and deleted files, which are read as they are listed."""
        self._details[path] = details
        return LibraryEntry(kind, heading, path)

    def _is_under_way(self, climb: LibraryEntry) -> bool:
        state = self.details(climb).scene
        return isinstance(state, State) and not Table(state).over


def _changed_at(path: Path) -> str:
    with refusals_about(path):
        return f"{datetime.fromtimestamp(path.stat().st_mtime):%Y-%m-%d %H:%M}"


WHILE_SEARCHING = Span("Enter keeps the matches in view. Esc shows everything again.")


def prompt_for(library: Library, entry: LibraryEntry | None, keys: Mapping[str, str], condition: str) -> Span:
    """`condition` says how a party arrives from its last climb."""
    if entry is None:
        return Span(f"Nothing matches. {keys['back'].title()} shows everything again.")
    details = library.details(entry)
    if details.error:
        return Span(details.error, "warn")
    phrases = {
        "climb": f"continues with {listed(details.names)}",
        **dict.fromkeys(
            ("sample", "scene"), f"starts a climb with {listed(details.names)}{condition and f', {condition}'}"
        ),
        "party": f'chooses this party, and {keys["edit_scene"]} edits it. In a scene: party = "{entry.path.stem}"',
        "folded": "lists the samples of the other games",
        "deleted": f"brings it back, and {keys['remove']} erases it for good",
    }
    # A sample's first line is a comment that says what kind of scene it is.
    about = read_text(entry.path).partition("\n")[0].lstrip("# ") if entry.kind == "sample" else ""
    return Span(f"{keys['choose'].title()} {phrases.get(entry.kind, 'goes on editing it')}.  {about}".rstrip())
