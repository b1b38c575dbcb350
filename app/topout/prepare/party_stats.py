"""A party that goes up a wall of another game: what the GM is asked, and how the answers are kept."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from topout.storage import draft_in, load_party, save_party, saved, title_in, version_title, write_scene_or_party
from topout_rules import (
    Field,
    Party,
    Refusal,
    RuleSet,
    climbers_in,
    converted,
    default_rules,
    fields_of,
    figure,
    member_names,
    replace,
    shares_stats,
    stats_to_ask,
    texts_of,
    unused,
)


def questions_for(party: Party, rules: RuleSet) -> list[Field]:
    """One that names no rules is taken for the default game's, whose stats it may leave at their defaults."""
    lacking, usual = stats_to_ask(party, rules), default_rules()
    if party.rules or not lacking:
        return lacking
    if rules.unit != usual.unit:
        return stats_to_ask(replace(party, rules=usual.name), rules)
    meant = [field.key for field in fields_of(usual, "climber").values() if field.main]
    return [field for field in lacking if field.key not in meant]


def offered_answers(party: Party, rules: RuleSet, asked: Sequence[Field]) -> dict[str, dict[str, str]]:
    """By name, each climber's stats as they stand, with lengths rounded: a Speed of 25 ft is 8 m, and not 7.62."""
    return {
        climber.name: texts_of(climber, asked)
        | {field.key: figure(rules.unit.rounded(field.value_in(climber))) for field in asked if field.is_length}
        for climber in climbers_in(party, rules)
    }


def with_answers(party: Party, rules: RuleSet, answers: Sequence[Mapping[str, object]]) -> Party:
    """Stats that only the old game uses are left behind, unless one party can serve both games."""
    members = converted(party, rules).members
    if not shares_stats(party, rules):
        used = fields_of(rules, "climber")
        members = tuple({key: value for key, value in member.items() if key in used} for member in members)
    return Party(rules.name, tuple({**member, **own} for member, own in zip(members, answers, strict=True)))


def where_kept(path: Path, rules: RuleSet) -> str:
    """The name of the party that would hold the answers."""
    if shares_stats(load_party(path), rules):
        return title_in(path)
    return unused(version_title(path, rules), map(title_in, saved("parties")))


def keep_answers(path: Path, answered: Party, rules: RuleSet, asked: Sequence[Field]) -> Path:
    """One file can serve games that share their stats. For any other game, the answers are a new party."""
    if not shares_stats(load_party(path), rules):
        return save_party(where_kept(path, rules), answered)
    draft = draft_in(path, "party")
    if member_names(load_party(path)) != member_names(answered):
        raise Refusal(f"{path} has changed meanwhile, so the answers are not kept.")
    for index, member in enumerate(answered.members):
        draft = draft.edited("climber", index, {field.key: member[field.key] for field in asked})
    write_scene_or_party(path, draft.text, overwrite=True)
    return path
