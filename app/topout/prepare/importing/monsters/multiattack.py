"""How many attacks a 5e monster makes in a turn, and which."""

import re
from collections.abc import Sequence

from msgspec.structs import replace

from topout.prepare.importing.creature import Attack
from topout.prepare.importing.d20 import squeezed

NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {word: count for count, word in enumerate(NUMBER_WORDS, 1)} | {str(count): count for count in range(1, 11)}
_COUNT = rf"\b(?:{'|'.join(_COUNTS)})\b"
_OTHER_WAY = re.compile(rf"\bor (?:[a-z]+ ){{0,3}}?(?:makes |uses |(?={_COUNT}))")
_DETAILS = re.compile(r":|—|, (?:only|each|one of|one with|two with)\b")


def with_counts(attacks: Sequence[Attack], text: str) -> list[Attack]:
    """`text` is the whole stat block, on one line."""
    entry = re.search(r"Multiattack(?: ?\([^()]{0,60}\))? ?[.:]? (.{0,500})", text)
    if entry is None:
        return list(attacks)
    ways = [(way, total) for way in _ways(entry[1], text) if (total := _total(way))]
    if not ways:
        return [replace(attack, per_turn=0) for attack in attacks]
    counted = [_counted(attack, attacks, ways) for attack in attacks]
    if not any(counted):
        return [replace(attack, per_turn=0) for attack in attacks]
    return [found or attack for found, attack in zip(counted, attacks, strict=True)]


def _ways(entry: str, text: str) -> list[str]:
    """Each way in which it can spend the action."""
    ways: list[str] = []
    for sentence in entry.lower().split(". "):
        if re.search(r"attack(?: roll)? ?:|saving throw ?:", sentence):
            break
        if heads := re.search(r"as many (.{1,30}) as it has (\w+)", sentence):
            count = re.search(rf"has ({_COUNT}) {heads[2]}", text)
            sentence = f"makes {count[1]} {heads[1]}" if count else ""
        sentence = re.sub(r"attacks twice\b", "makes two attacks", sentence)
        is_a_way = not ways or re.match(r"or\b|alternatively|in \w+ form", sentence)
        if is_a_way and (made := re.search(r"\bmakes? (.*)", sentence)):
            usual, *others = _OTHER_WAY.split(made[1])
            ways += [usual, *(way for way in others if not re.search(r"attacks (?:if|when|while)\b", way))]
    return ways


def _total(way: str) -> int:
    parts = _parts(_DETAILS.split(way)[0])
    if not any(re.search(r"attack|with", words) for _, words in parts):
        return 0
    return sum(count for count, words in parts if not re.match(r" (?:use|spell(?! attack)|of\b)", words))


def _parts(way: str) -> list[tuple[int, str]]:
    """Each count, with the words up to the next."""
    _, *pieces = re.split(f"({_COUNT})", re.sub(r"\ban? (?=(?:\w+ ){1,2}attack)(?<!be a )", "one ", way))
    return [(_COUNTS[count], words) for count, words in zip(pieces[::2], pieces[1::2], strict=True)]


def _counted(attack: Attack, attacks: Sequence[Attack], ways: Sequence[tuple[str, int]]) -> Attack | None:
    options = []
    for way, total in ways:
        parts = _parts(way)
        named = [count for count, words in parts if _names(words, attack)]
        is_open = "one of which" in way or not any(_names(way, other) for other in attacks)
        if re.search("melee|ranged", way) and ("ranged" if attack.ranged else "melee") not in way:
            continue
        if named or is_open:
            options.append((min(total, sum(named)) if named else total, total))
    if not options:
        return None
    repeats, total = max(options, key=lambda option: option[::-1])
    return replace(attack, per_turn=total, repeats=repeats)


def _names(words: str, attack: Attack) -> bool:
    return squeezed(attack.name).removesuffix("s") in squeezed(words)
