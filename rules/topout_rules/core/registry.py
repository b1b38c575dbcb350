"""Finding a game by its name: Topout's own, those in files, and other packages'."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import Any

from topout_rules.core.fields import Field
from topout_rules.core.game_parts import Turn, Vocabulary
from topout_rules.core.optional_parts import Foes, Hazards
from topout_rules.core.rule_set import RuleSet
from topout_rules.core.state import Scene
from topout_rules.core.units import Unit
from topout_rules.refusal import Refusal, shown, suggestion
from topout_rules.words import listed

RULE_SETS: dict[str, RuleSet] = {}
"""Those known so far, by name. The first is the default."""
_TYPES: dict[str, type] = {
    "name": str,
    "title": str,
    "unit": Unit,
    "turn": Turn,
    "words": Vocabulary,
    **dict.fromkeys(("sheet_fields", "house_fields", "actions", "credits"), tuple),
}
_OPTIONAL_PARTS: dict[str, type] = {"foes": Foes, "hazards": Hazards}


class GameFiles:
    """The rules touch no file, and start without the reader of one. So they are handed both."""

    held_as: Callable[[str], RuleSet]
    """The game that has this `source`."""
    find: Callable[[str], RuleSet | None] = lambda name: None
    names: Callable[[], Iterable[str]] = tuple


def register(rules: RuleSet[Any, Any]) -> None:
    RULE_SETS[rules.name] = rules


def unregister(name: str) -> None:
    del RULE_SETS[name]


def default_rules() -> RuleSet:
    return next(iter(RULE_SETS.values()))


def rules_or_default(name: str | None) -> RuleSet:
    return rules_called(name) if name else default_rules()


def rules_called(name: str) -> RuleSet:
    """A game from a file is read afresh, for as long as its file can be found."""
    faults = () if name in RULE_SETS else load_installed_games()
    if (name not in RULE_SETS or RULE_SETS[name].source) and (from_a_file := GameFiles.find(name)):
        register(from_a_file)
    if name not in RULE_SETS:
        hints = " ".join([suggestion(name, dict.fromkeys([*RULE_SETS, *GameFiles.names()])), *faults])
        raise Refusal(f"the rules {shown(name)} are not known here. {hints}")
    return RULE_SETS[name]


def rules_of(scene: Scene) -> RuleSet:
    """One that the scene holds is known by name from then on, so that its party can go on to another wall."""
    if not scene.game:
        return rules_called(scene.rules)
    RULE_SETS.setdefault(scene.rules, rules := GameFiles.held_as(scene.game))
    return rules


def load_every_game() -> list[str]:
    """Other packages' and every file's. Returns a sentence for each that is left out."""
    faults = list(load_installed_games())
    for name in GameFiles.names():
        try:
            register(GameFiles.find(name) or rules_called(name))
        except Refusal as refusal:
            faults.append(str(refusal))
    return faults


@cache
def load_installed_games() -> tuple[str, ...]:
    """Register each game of the entry point group `topout.games`. Returns a sentence for each that is left out."""
    from importlib.metadata import entry_points  # Slow to import, and it reads every package's metadata.

    try:
        entries = sorted(entry_points(group="topout.games"), key=lambda entry: (entry.name, entry.value))
    except (TypeError, ValueError) as error:
        return (f"No other package's games can be found, since one has damaged metadata ({error}).",)
    faults = []
    for entry in entries:
        try:
            with registering_for_now():  # Or a package could register a game that escapes the checks.
                found = entry.load()
            register(_checked(found() if isinstance(found, type) and issubclass(found, RuleSet) else found))
        except (Exception, SystemExit) as error:  # Another package's code can fail in any way.
            cause = str(error) if isinstance(error, Refusal) else f"{type(error).__name__}: {error}"
            package = entry.dist.name if entry.dist else entry.module
            faults.append(f"The game {shown(entry.name)} of the package {package} is left out: {cause.rstrip('.')}.")
    return tuple(faults)


@contextmanager
def registering_for_now() -> Iterator[None]:
    """Afterwards, the games are those that were known before."""
    known = dict(RULE_SETS)
    try:
        yield
    finally:
        RULE_SETS.clear()
        RULE_SETS.update(known)


def _checked(rules: object) -> RuleSet:
    """Every game reads the others' fields and actions, so a fault in those must not get in."""
    if not isinstance(rules, RuleSet):
        raise Refusal("it is not a RuleSet")
    if missing := [name for name in RuleSet.__annotations__ if not hasattr(rules, name)]:
        raise Refusal(f"it lacks {listed(missing)}")
    given = {name: kind for name, kind in _OPTIONAL_PARTS.items() if getattr(rules, name)}
    for name, kind in (_TYPES | given).items():
        if not isinstance(getattr(rules, name), kind):
            raise Refusal(f"its {name} must be a {kind.__name__}")
    if not all(isinstance(field, Field) for field in (*rules.sheet_fields, *rules.house_fields)):
        raise Refusal("each of its fields must be a Field")
    if not all(isinstance(getattr(action, "name", None), str) for action in rules.actions):
        raise Refusal("each of its actions must be an Action with a name")
    if not re.fullmatch(r"[a-z0-9][a-z0-9_.-]*", rules.name):
        raise Refusal(f"its name {shown(rules.name)} must be one word, in lower case")
    if rules.name in RULE_SETS:
        raise Refusal(f"the name {shown(rules.name)} is taken by {RULE_SETS[rules.name].title}")
    rules.sheet(), rules.house()  # Each stat and house rule needs a default.
    return rules
