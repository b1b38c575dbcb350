"""The scene or the save that a command line names. Storage is imported only when it is needed."""

import os
from contextlib import closing
from pathlib import Path

from topout_rules import Refusal, Scene
from topout_rules.core.registry import rules_called


def load(scene: str, party: str | None, rules: str | None) -> Scene:
    from topout.storage.party_choice import find_party
    from topout.storage.scenes import find_scene, load_scene

    rules = rules and rules_called(rules).name
    return load_scene(find_scene(scene), rules, None if party is None else find_party(party))


def refuse_unless_a_save(path: Path | None) -> None:
    """One that is not there yet can be waited for."""
    from topout.storage.save import Save

    if path and path.exists():
        Save.open(path).close()


def scene_or_climb(name: str, party: str | None, rules: str | None) -> Scene:
    from topout.storage.save import Save

    if not (os.path.isfile(name) and Save.looks_like(Path(name))):  # noqa: PTH113 (never raises)
        return load(name, party, rules)
    if party is not None or rules is not None:
        raise Refusal(f"{name}: a saved climb keeps its own party and rules. Give its scene instead.")
    with closing(Save.snapshot(Path(name))) as save:
        return save.current().state
