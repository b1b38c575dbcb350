"""Which file's numbers climb, when a party is chosen or named. Every screen and command asks here."""

from contextlib import suppress
from pathlib import Path

from topout.storage.files import names_a_file, naming, slug
from topout.storage.party_links import party_toml
from topout.storage.titles import saved, title_in
from topout_rules import Refusal, RuleSet
from topout_rules.names import fold
from topout_rules.refusal import suggestion
from topout_rules.scene.party import Party, names_in, shares_stats
from topout_rules.scene.reading import read_party

_LONGEST_TITLE = 100


def load_party(path: Path) -> Party:
    toml = party_toml(path)
    with naming(path):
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
    for path in saved("parties"):
        title = title_in(path)
        if fold(title) == fold(name) or title == path.stem == slug(name):
            return path
    return None


def version_for(path: Path, rules: RuleSet) -> Path:
    """The file in which a party's numbers for this game were kept, while it has the same climbers. Else its own."""
    with suppress(Refusal):
        party = load_party(path)
        if not shares_stats(party, rules) and (other := party_called(version_title(path, rules))):
            kept = load_party(other)
            if kept.rules == rules.name and names_in(kept) == names_in(party):
                return other
    return path


def version_title(path: Path, rules: RuleSet) -> str:
    return f"{title_in(path)[:_LONGEST_TITLE]} ({rules.name})"
