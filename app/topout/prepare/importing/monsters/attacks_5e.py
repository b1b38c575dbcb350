"""The attacks of a 5e stat block."""

import re
from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from topout.prepare.importing.creature import Attack
from topout.prepare.importing.d20 import ABILITIES, squeezed
from topout.prepare.importing.monsters.stat_block import AMOUNT, aimed, figure, with_damage, with_what_follows
from topout.prepare.importing.text import blanked, on_one_line

_KIND = re.compile(
    r"(Melee\sor\sRanged|Melee|Ranged)\s(?:(?:Weapon|Spell|Magic|Power)\s)?Attack(?:\sRoll)?(?: ?:|\.?(?=\s[+-]))", re.I
)
_TITLE = re.compile(r"(?:^|(?<=[.!] ))([^\n.()]{1,50}?)(?:\s?\(([^()]{0,80})\))? ?[.:!]?\s?\Z", re.MULTILINE)
_ENTRY = re.compile(
    r"(?:(?<=[.!)]\n)|(?<=ctions\n)|(?<=CTIONS\n))([A-Z][\w'’-]*(?: [\w'’-]+){0,4})(?: \([^()]{0,60}\))?\.\s"
)
_DAMAGE = re.compile(rf"(?<![\w+(]){AMOUNT}(?: ?(?!plus\b)[a-z]+,?){{0,6}}? ?damage", re.IGNORECASE)
_RATIONED = re.compile(r"recharge|/ ?day|\brest\b", re.IGNORECASE)
_SPECIAL_TARGET = re.compile(r"prone (?:creature|target)|\bone .{0,40}(?<!not )grappled", re.IGNORECASE)
_OTHER_ACTIONS = re.compile(r"^(?:Bonus Actions?|Reactions?|(?:Legendary|Lair|Mythic|Villain) Actions)$", re.I | re.M)
_ACTIONS = re.compile(r"^Actions$", re.IGNORECASE | re.MULTILINE)
_SAVE = "|".join(ABILITIES.values())
_SAVING_THROW = re.compile(rf"(?:DC ?([0-9]{{1,2}}) )?({_SAVE}) saving throw(?: ?: DC ?([0-9]{{1,2}}))?", re.IGNORECASE)


def attacks_in(text: str) -> tuple[list[Attack], list[str]]:
    """Also returns a note on each that cannot be read."""
    attacks: list[Attack] = []
    notes = []
    actions = _ACTIONS.search(text)
    others = _OTHER_ACTIONS.search(text, actions.end() if actions else 0)
    for kind, rest in with_what_follows(_KIND, text):
        title = _TITLE.search(text[max(0, kind.start() - 150) : kind.start()])
        name, limit = (re.sub("(?i)^.*actions ", "", title[1].strip()), title[2] or "") if title else ("Attack", "")
        aim, *hit = re.split(r"\bHit ?[:.]|\bHit(?= [0-9])|\bhit ?:", on_one_line(rest), maxsplit=1)
        bonus = figure("^", aim.replace("to hit", "", 1))
        if bonus.value is None:
            notes.append(f"{name} is left out, as its bonus to hit is not a plain number.")
            continue
        is_limited = bool(
            (others and kind.start() > others.start()) or _RATIONED.search(limit) or _SPECIAL_TARGET.search(aim)
        )
        for word in re.findall("melee|ranged", kind[1].lower()):
            attack = replace(aimed(name, bonus, word == "ranged", aim), is_limited=is_limited)
            if not hit and (damage := _DAMAGE.search(aim[:150])):
                attack = replace(
                    with_damage(attack, aim[damage.start() :], _DAMAGE), doubt='It has no "Hit:" before it.'
                )
            attacks.append(with_damage(attack, hit[0], _DAMAGE) if hit else attack)
    return _with_counts(attacks, " ".join(blanked(on_one_line(text)).split())), notes


def save_attacks_in(text: str) -> Iterator[tuple[str, str, int]]:
    actions = _ACTIONS.search(text)
    for entry, rest in with_what_follows(_ENTRY, text, actions.end() if actions else len(text)):
        save = None if _KIND.search(rest) else _SAVING_THROW.search(on_one_line(rest))
        if save and (dc := save[1] or save[3]):
            yield entry[1], save[2].title(), int(dc)


NUMBER_WORDS = ("one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_COUNTS = {word: count for count, word in enumerate(NUMBER_WORDS, 1)} | {str(count): count for count in range(1, 11)}
_COUNT = rf"\b(?:{'|'.join(_COUNTS)})\b"
_OTHER_WAY = re.compile(rf"\bor (?:[a-z]+ ){{0,3}}?(?:makes |uses |(?=~?{_COUNT}))")
_DETAILS = re.compile(r":|—|, (?:only|each|one of|one with|two with)\b")


def _with_counts(attacks: Sequence[Attack], text: str) -> list[Attack]:
    """How many attacks it makes in a turn, and which. `text` is the stat block on one line, without its remarks."""
    entry = re.search(r"Multiattack ?[.:]? (.{0,500})", text)
    if entry is None:
        return list(attacks)
    ways = [(way, total) for way in _ways(entry[1], text) if (total := _total(way))]
    counted = [_counted(attack, attacks, ways) for attack in attacks]
    if not any(counted) or re.match(rf"[^.]*?{_COUNT}(?:\W+|\W* (?:or|to|now) ){_COUNT}", entry[1]):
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
        named = [count for count, words in _parts(way) if _names(words, attack)]
        is_open = "one of which" in way or not any(_names(way, other) for other in attacks)
        is_its_kind = ("ranged" if attack.ranged else "melee") in way or not re.search("melee|ranged", way)
        if is_its_kind and (named or is_open):
            options.append((total, min(total, sum(named)) if named else total))
    total, repeats = max(options, default=(0, 0))
    return replace(attack, per_turn=total, repeats=repeats) if options else None


def _names(words: str, attack: Attack) -> bool:
    return squeezed(attack.name).removesuffix("s") in squeezed(words)
