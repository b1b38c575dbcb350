"""Finding, reading and writing scene files, and writing a party, which must leave its scenes whole."""

import os
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from pathlib import Path

from topout.storage.draft import Draft
from topout.storage.files import (
    SAVE_SUFFIX,
    data_folder,
    make_folder,
    names_a_file,
    read_as,
    read_text,
    refusals_about,
    slug,
    write_text,
)
from topout.storage.games import GameFolders
from topout.storage.parties import (
    Link,
    links_to,
    load_party,
    party_file,
    party_named_in,
    party_toml,
    same_place,
    saved,
    title_in,
    unused_paths,
    version_for,
)
from topout.storage.save import Save
from topout_rules import (
    Party,
    Refusal,
    RuleSet,
    Scene,
    State,
    default_rules,
    fields_of,
    parse_toml,
    read_scene,
    refusing_at,
    rested,
    rules_called,
    some_names,
    suggestion,
    unless_refused,
    written_for,
)

SAMPLES = {
    name: Path(__file__).parents[1] / "samples" / f"{name}.toml"
    for name in (
        *("gull-stair", "kionis-tree", "rock-wall", "well-descent"),
        *("tower-heist", "drowned-mine", "aqueduct-chase"),
        *("flooded-shaft", "toll-tower", "white-peak"),
    )
}
"""The first is the default."""


def is_a_sample(path: Path) -> bool:
    return any(same_place(path, sample) for sample in SAMPLES.values())


def find_scene(name: str) -> Path:
    """A file or, failing that, a sample or one of the GM's saved scenes, by its file's name or its title."""
    if names_a_file(name):
        return Path(name)
    known = {path.stem: path for path in saved("scenes")} | SAMPLES
    wanted = _plain(name)
    by_title = (path for path in saved("scenes") if _plain(title_in(path)) == wanted)
    if Path(name).name == name and (path := known.get(wanted) or next(by_title, None)):
        return path
    raise Refusal(f"{name}: there is no such file or sample. {suggestion(wanted, known)}")


def load_scene(path: Path, rules: str | None = None, party: Party | Path | None = None) -> Scene:
    """Under other `rules`, or with another `party`, if they are given."""
    source, GameFolders.beside_the_scene = read_text(path), path.parent
    rules = rules and rules_called(rules).name
    if isinstance(party, Path):
        load_party(party)  # A fault in the party's file is not put down to the scene's.
    with refusals_about(path):
        return scene_in(source, path.parent, rules, party)


def scene_in(
    source: str | Mapping[str, object], folder: Path, rules: str | None = None, party: Party | Path | None = None
) -> Scene:
    """A party's file, whether given here or named by the scene, gives way to its version for the game played."""
    toml = parse_toml(source) if isinstance(source, str) else source
    GameFolders.beside_the_scene = folder
    game = rules_called(rules) if rules else written_for(toml)
    if isinstance(party, Path):
        party = load_party(version_for(party, game))
    return read_scene(toml, partial(_party_toml, folder, game), rules, party)


def scene_lent(source: str, party: Party) -> Scene:
    """With this party standing for the file that the scene names."""
    toml = {"climber": list(party.members), **({"rules": party.rules} if party.rules else {})}
    return read_scene(source, lambda _: toml)


def new_path(kind: str, title: str, folder: Path | None = None) -> Path:
    """A free name for a "party" or a scene, among the saved ones by default. A scene's hides no saved party."""
    paths = unused_paths(folder or make_folder(data_folder("parties" if kind == "party" else "scenes")), title)
    parties = {path.name.casefold() for path in saved("parties")}
    return next(path for path in paths if kind == "party" or (path.name not in parties and not links_to(path)))


def check_scene_target(path: Path) -> None:
    """Refuse to put a different scene where it would replace a climb or a party, or change another scene."""
    if path.suffix.lower() == SAVE_SUFFIX or (os.path.isfile(path) and Save.looks_like(path)):  # noqa: PTH113
        raise Refusal(f"{path}: this name is for a saved climb. Choose one that ends in .toml.")
    if same_place(path.parent, data_folder("parties")):
        raise Refusal(f"{path}: this folder is for parties. Choose another.")
    if is_a_sample(path):
        raise Refusal(f"{path}: this is a sample. Choose another name.")
    if links := links_to(path):
        raise Refusal(f"{path}: {scenes_of(links)} would take climbers from this file. Choose another name.")


def write_scene_or_party(path: Path, text: str, overwrite: bool = False) -> None:
    """Refuses if a scene that takes its climbers from this file would no longer open."""
    for link in links_to(path):
        if unless_refused(load_scene, link.scene):
            with refusing_at(f"{link.scene.name} takes its climbers from {path.name}, and would not open"):
                read_scene(read_text(link.scene), lambda _: party_toml(path, text))
    write_text(path, text, overwrite)


def keeps_its_party(source: str, folder: Path, path: Path) -> bool:
    """Whether a scene from this folder would find the same party if it were saved at `path`."""
    name = party_named_in(source)
    if name is None:
        return True
    now, then = party_file(folder, name), party_file(path.parent, name)
    return now is not None and then is not None and same_place(now, then) and not same_place(now, path)


def scenes_of(links: Sequence[Link]) -> str:
    return some_names([link.scene.name for link in links], 2)


def _party_toml(folder: Path, rules: RuleSet, name: str) -> Mapping[str, object]:
    if path := party_file(folder, name):
        return party_toml(version_for(path, rules))
    raise Refusal(f"there is no such file beside the scene, or among the saved parties in {data_folder('parties')}.")


def _plain(name: str) -> str:
    return slug(name.replace("'", "").replace("’", ""))


def party_name(typed: str) -> str:
    if not typed.strip():
        raise Refusal("The party needs a name.")
    return str(fields_of(default_rules(), "scene")["title"].read(typed))


def save_party(name: str, party: Party, replacing: Path | None = None) -> Path:
    """Save them unhurt and rested."""
    draft = Draft.of("").edited("scene", 0, {"title": party_name(name), "rules": party.rules})
    draft, path = draft.with_climbers(rested(party).members), replacing or new_path("party", name)
    write_scene_or_party(path, draft.text, overwrite=replacing is not None)
    return path


def put_by_improvised(seed: int, source: str) -> None:
    """An improvised wall's file waits under its climb's seed, until the GM asks to keep it."""
    make_folder(_improvised_path(seed).parent)
    write_text(_improvised_path(seed), source, overwrite=True)


def can_be_kept(state: State) -> bool:
    return _improvised_path(state.seed).is_file()


def keep_improvised(state: State) -> Path:
    """Among the saved scenes, as it was made."""
    if not can_be_kept(state):
        raise Refusal("This is no improvised wall, or it has been kept already.")
    path = new_path("scene", state.title)
    write_scene_or_party(path, read_text(_improvised_path(state.seed)))
    with suppress(OSError):
        _improvised_path(state.seed).unlink()
    return path


def _improvised_path(seed: int) -> Path:
    return data_folder("improvised") / f"{seed}.toml"


def draft_in(path: Path, kind: str) -> Draft:
    (load_party if kind == "party" else load_scene)(path)  # A draft assumes a whole, valid file.
    return read_as(Draft.of, path)
