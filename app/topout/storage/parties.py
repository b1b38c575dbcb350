"""Party files: what each is called, which one a scene or a choice leads to, and which scenes lead to one."""

import os
from collections.abc import Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from msgspec import Struct

from topout.storage.files import data_folder, names_a_file, numbered_paths, read_as, read_text, refusals_about, slug
from topout.storage.recovery import deleted_files
from topout_rules import (
    METRES,
    Party,
    Refusal,
    RuleSet,
    fold,
    member_names,
    parse_toml,
    read_party,
    readers,
    shares_stats,
    suggestion,
    unless_refused,
    with_unit_written,
)


def saved(kind: str) -> list[Path]:
    """The GM's "scenes" or "parties"."""
    return sorted(data_folder(kind).glob("*.toml"))


def title_in(path: Path) -> str:
    """The title that a scene or party file gives itself, or else the file's name."""
    return _text_in(path, "title") or path.stem


def rules_in(path: Path) -> str:
    """The rules that a scene or party file names, if any. This is far quicker than loading it."""
    return _text_in(path, "rules").lower()


def _text_in(path: Path, key: str) -> str:
    toml = unless_refused(read_as, parse_toml, path) or {}
    return " ".join(str({typed.lower(): value for typed, value in toml.items()}.get(key, "")).split())


class Link(Struct, frozen=True):
    """A scene file, and the party that it names."""

    scene: Path
    name: str

    @property
    def target(self) -> Path | None:
        return party_file(self.scene.parent, self.name)

    def without(self, path: Path) -> Path | None:
        """The file that would supply its climbers if this one were deleted, where that is another file."""
        places = party_places(self.scene.parent, self.name)
        return next((place for place in places if not same_place(place, path) and _can_lend(place)), None)

    def looks_at(self, path: Path) -> bool:
        """Whether a party at this path is, or would become, the scene's party."""
        places = party_places(self.scene.parent, self.name)
        first = next((place for place in places if same_place(place, path) or _can_lend(place)), None)
        return first is not None and same_place(first, path)


def party_places(folder: Path, name: str) -> list[Path]:
    """Where a scene in this folder looks for its party, in order."""
    file = name if name.lower().endswith(".toml") else f"{name}.toml"
    parties = data_folder("parties")
    return [folder / file, parties / file, parties / f"{slug(name)}.toml"]


def party_file(folder: Path, name: str) -> Path | None:
    """A deleted party still serves the scenes that name it."""
    places = party_places(folder, name)
    if lender := next(filter(_can_lend, places), None):
        return lender
    for deleted in deleted_files():
        if any(same_place(place, deleted.origin) for place in places) and _can_lend(deleted.file):
            return deleted.file
    # A file that cannot lend is still the best answer: reading it says what is wrong.
    return next(filter(os.path.isfile, places), None)


def party_toml(path: Path, source: str | None = None) -> Mapping[str, object]:
    """What a party's file holds, or would with this `source`.

    Topout once saved parties without their rules, when every game was in metres.
    """
    source = read_text(path) if source is None else source
    with refusals_about(path):
        toml = parse_toml(source)
        if _is_saved_party(path) and (party := read_party(toml)).rules is None:
            return {"climber": list(with_unit_written(party, METRES).members)}
    return toml


def party_named_in(source: str) -> str | None:
    toml = unless_refused(parse_toml, source) if "party" in source.lower() else None
    names = [value for key, value in (toml or {}).items() if readers.key(key) == "party"]
    return unless_refused(readers.text(250), names[0]) if names else None


def links_near(folder: Path) -> list[Link]:
    """The links of the scenes in a folder, and of the GM's saved scenes."""
    scenes = {scene for place in (folder.resolve(), data_folder("scenes").resolve()) for scene in place.glob("*.toml")}
    return [Link(scene, name) for scene in sorted(scenes) if (name := _party_of(scene))]


def links_to(path: Path) -> list[Link]:
    """The other scenes that a file at this path supplies with climbers, or would."""
    return [link for link in links_near(path.parent) if link.looks_at(path) and not same_place(link.scene, path)]


def unused_paths(folder: Path, title: str) -> Iterator[Path]:
    """Names for a new file that replace no file, and take the place of no scene's party."""
    links, paths = links_near(folder), numbered_paths(folder, title, ".toml")
    return (path for path in paths if not any(link.looks_at(path) and link.target for link in links))


def same_place(path: Path, other: Path) -> bool:
    """Letter case is ignored, as Windows and macOS ignore it."""
    return os.path.realpath(path).casefold() == os.path.realpath(other).casefold()


def _is_saved_party(path: Path) -> bool:
    origin = next((deleted.origin for deleted in deleted_files() if deleted.file == path), path)
    return same_place(origin.parent, data_folder("parties"))


def _can_lend(path: Path) -> bool:
    """A scene that names a party has none of its own to lend. So no scene ever finds itself."""
    return os.path.isfile(path) and _party_of(path) is None  # noqa: PTH113 (never raises)


def _party_of(path: Path) -> str | None:
    return unless_refused(read_as, party_named_in, path) if os.path.isfile(path) else None  # noqa: PTH113 (never raises)


_LONGEST_TITLE = 100


def load_party(path: Path) -> Party:
    toml = party_toml(path)
    with refusals_about(path):
        return read_party(toml)


def find_party(name: str) -> Path:
    """A file or, failing that, a saved party, by its title or its file's name."""
    if names_a_file(name):
        return Path(name)
    by_file = {known: path for path in saved("parties") for known in (path.stem, path.name)}
    if path := party_called(name) or by_file.get(name):
        return path
    raise Refusal(f"{name}: there is no such file or saved party. {suggestion(name, map(title_in, saved('parties')))}")


def party_called(name: str) -> Path | None:
    """The saved party of this name. One with no title goes by the name of its file."""
    titles = ((path, title_in(path)) for path in saved("parties"))
    return next((path for path, title in titles if fold(title) == fold(name) or title == path.stem == slug(name)), None)


def version_for(path: Path, rules: RuleSet) -> Path:
    """The file in which a party's numbers for this game were kept, while it has the same climbers. Else its own."""
    with suppress(Refusal):
        party = load_party(path)
        if not shares_stats(party, rules) and (other := party_called(version_title(path, rules))):
            kept = load_party(other)
            if kept.rules == rules.name and member_names(kept) == member_names(party):
                return other
    return path


def version_title(path: Path, rules: RuleSet) -> str:
    return f"{title_in(path)[:_LONGEST_TITLE]} ({rules.name})"
