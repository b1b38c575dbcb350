"""Stat blocks in the layouts of SRD 5.1 and SRD 5.2."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise

from topout.prepare.importing.creature import ABILITIES, FIFTH, ListedAttack, Sourced, assumed, modifier_of, squeezed
from topout.prepare.importing.monsters.stat_block import (
    AMOUNT,
    LONGEST,
    SIZES,
    StatBlock,
    aimed,
    figure,
    list_after,
    listed_bonuses,
    listed_skills,
    listed_speeds,
    name_from,
    with_damage,
    with_what_follows,
)
from topout.prepare.importing.text import GOES_ON, blanked, on_one_line
from topout_rules import replace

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


def attacks_in(text: str) -> tuple[list[ListedAttack], list[str]]:
    """Also returns a note on each that cannot be read."""
    attacks: list[ListedAttack] = []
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
_TIMES = rf"(?:twice|thrice|double|triple|half(?: of)?|{_COUNT} times|[x×] ?[0-9]|[0-9] ?[x×])"
_UNCLEAR_COUNT = re.compile(
    rf"[^.]*?(?:{_COUNT}(?:\W+|\W* (?:or|to|now|plus) ){_COUNT}|\b{_TIMES} {_COUNT}"
    rf"|{_COUNT}(?:(?: \w+)? attacks)?,? {_TIMES})"
)
_DETAILS = re.compile(r":|—|, (?:only|each|one of|one with|two with)\b")


def _with_counts(attacks: Sequence[ListedAttack], text: str) -> list[ListedAttack]:
    """How many attacks it makes in a turn, and which. `text` is the stat block on one line, without its remarks."""
    entry = re.search(r"Multiattack ?[.:]? (.{0,500})", text)
    if entry is None:
        return list(attacks)
    ways = [(way, total) for way in _ways(entry[1], text) if (total := _total(way))]
    counted = [_counted(attack, attacks, ways) for attack in attacks]
    if not any(counted) or _UNCLEAR_COUNT.match(entry[1]):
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


def _counted(
    attack: ListedAttack, attacks: Sequence[ListedAttack], ways: Sequence[tuple[str, int]]
) -> ListedAttack | None:
    options = []
    for way, total in ways:
        named = [count for count, words in _parts(way) if _names(words, attack)]
        is_open = "one of which" in way or not any(_names(way, other) for other in attacks)
        is_its_kind = ("ranged" if attack.ranged else "melee") in way or not re.search("melee|ranged", way)
        if is_its_kind and (named or is_open):
            options.append((total, min(total, sum(named)) if named else total))
    total, repeats = max(options, default=(0, 0))
    return replace(attack, per_turn=total, repeats=repeats) if options else None


def _names(words: str, attack: ListedAttack) -> bool:
    return squeezed(attack.name).removesuffix("s") in squeezed(words)


_AC, _HP = r"(?:(?i:Armou?r ?Class)|\bAC\b)", r"(?:(?i:Hit ?Points)|\bHP\b)"
_SPEED = r"(?:Speed|SPEED):?\s?"
_GAP = rf"(?:(?!{_AC}:?\s?[0-9]).){{0,300}}?"
"""A web or a tentacle has an AC and HP of its own, and may stand just above the next monster's."""
_OPENING = re.compile(
    rf"{_AC}[\s:~]*+[0-9]{_GAP}{_HP}\b(?::? +[0-9]+ +\([0-9]+d|{_GAP}{_SPEED} *+(?=[A-Za-z :~]{{0,10}}[0-9]))",
    re.DOTALL,
)
_SIZE_LINE = re.compile(rf"(?:Size:? )?({SIZES})\b[^.]{{0,120}}$", re.IGNORECASE)
_KINDS = "aberration|beast|celestial|construct|dragon|elemental|fey|fiend|giant|humanoid|monstrosity|ooze|plant|undead"
_NOT_A_NAME = re.compile(
    r"Legacy|Learn More|(?:Legacy ?)?This doesn.t reflect.*|Source\b.*"
    r"|(?:[A-Z][A-Za-z]{0,3}[A-Z](?:['’][0-9]{2})? ?)?p(?:age|g)?\.? ?[0-9]+"
    r"|X?MM(?:['’][0-9]{2})?|MPMM|VGM|MTF|SRD.*|\[!.*|(?:CR|Challenge) [0-9].*|[0-9,]+ XP|\W*"
)
_SOURCE_AFTER_NAME = re.compile(r" (?:Legacy\b.*|[A-Z][A-Za-z]{0,3}[A-Z](?:['’][0-9]{2})? p[0-9]+)$")
_LIST_ENDS = (
    "(?i:Saving|Skills|Damage|Condition|Senses|Languages|Challenge|Gear|Resist|Immun|Vulner|Profic|Passive|Speed|"
    "Actions|Traits)|CR"
)
_AFTERWORD = re.compile(r"(?ms)\A((?>.*?^(?i:Actions)$).*?)^(?:Description$|Comments$|Monster Tags:|Variant:).*")
"""A web page goes on to lore, variants and readers' comments, whose attacks are not the monster's."""
_KEYWORDS = (
    *("Armor", "Class", "Points", "Speed", "Saving", "Throws", "Skills", "Senses", "Actions", "Multiattack"),
    *("Melee", "Ranged", "Weapon", "Spell", "Attack", "Hit", "attacks", "makes", "reach", "damage", "plus", "melee"),
    *NUMBER_WORDS[:8],
    *SIZES.split("|"),
)
_SPLIT_KEYWORD = re.compile(rf"\b(?:{'|'.join(' ?'.join(word) for word in _KEYWORDS)})\b")


def blocks_in(text: str) -> Iterator[StatBlock]:
    """`text` is bare words."""
    text = _SPLIT_KEYWORD.sub(lambda word: word[0].replace(" ", ""), text)  # Text from a PDF has stray spaces.
    text = re.sub(r"(?<=[a-z]) \((?:AC|HP)\)", "", text)
    starts = [opening.start() for opening in _OPENING.finditer(blanked(text))]
    headings = [_heading(text[max(0, start - 600) : start].strip().split("\n")) for start in starts]
    if len(starts) < 2 and not any(size for _, size in headings) and (block := _loose_block(text[:LONGEST])):
        yield block
        return
    for heading, (start, end) in zip(headings, pairwise([*starts, len(text)]), strict=True):
        yield read_block(*heading, _AFTERWORD.sub(r"\1", text[start:end][:LONGEST], count=1))


def _loose_block(text: str) -> StatBlock | None:
    """One whose lines are in another order, as Roll20 has them, or that lacks some."""
    armour = re.search(rf"(?m)^{_AC}:?\s[0-9]", text)
    if not (armour and re.search(rf"(?m)^{_HP}:?\s[0-9]", text)):
        return None
    name, size = _heading(text[: armour.start()].strip().split("\n"))
    if not size:
        name = name_from(text[: armour.start()].partition("\n")[0], False)
        size = "".join(re.findall(rf"(?m)^Size:?\s({SIZES})", text)[:1])
    block = read_block(name, size, text, "(?m)^")
    return block if size or block.attacks or len(block.modifiers) == len(ABILITIES) else None


def _heading(above: list[str]) -> tuple[Sourced, str]:
    """The name and the size, from the lines above the armour class."""
    lines = [_SOURCE_AFTER_NAME.sub("", line) for line in above if not _NOT_A_NAME.fullmatch(line)]
    for place in reversed(range(max(0, len(lines) - 6), len(lines))):
        size = _SIZE_LINE.match(lines[place])
        if size and re.search(rf"(?i),|{_KINDS}|^\S+$|^size", lines[place]):
            return name_from(lines[place - 1] if place else "", True), size[1].title()
    last = lines[-1] if lines else ""
    if run_together := re.fullmatch(rf"(.{{1,80}}?) ({SIZES}) (?i:{_KINDS}|swarm|or)\b.*", last):
        return name_from(run_together[1], True), run_together[2]
    return name_from(last, False), ""


def read_block(name: Sourced, size: str, text: str, before_label: str = "") -> StatBlock:
    """`text` starts at its armour class."""
    values = {"name": name, "ac": figure(before_label + _AC, text), "hp": figure(before_label + _HP, text)}
    if speed := re.search(before_label + _SPEED, blanked(text)):
        values |= listed_speeds(text[speed.end() :])
    line = on_one_line(text)
    listed = list_after("Saving [Tt]hrows|SAVING THROWS|Saves", _LIST_ENDS, line)
    saves = listed_bonuses(ABILITIES.values(), listed)
    skills, odd_skills = listed_skills(list_after("Skills|SKILLS", _LIST_ENDS, line), FIFTH)
    modifiers, bonuses = _abilities_in(blanked(line.replace(listed, " ") if saves else line))
    attacks, notes = attacks_in(text)
    return StatBlock(
        "foe",
        FIFTH,
        values,
        size=size,
        attacks=tuple(attacks),
        save_attacks=tuple(save_attacks_in(text)),
        notes=(*notes, *odd_skills),
        modifiers=modifiers,
        bonuses=bonuses | saves | skills,
    )


_NAME = "|".join([*ABILITIES.values(), *(" ?".join(ability) for ability in ABILITIES)])
_RUN = re.compile(
    rf"(?<![a-z])((?:(?:{_NAME})(?![a-z])[\s:]*+){{1,6}})"
    r"((?:(?:score|mod(?:ifier)?|save|[\s:(),/])*+[+-]? ?[0-9]++){1,18})"
)


def _abilities_in(text: str) -> tuple[dict[str, int], dict[str, Sourced]]:
    """The modifiers, and the saves where SRD 5.2's layout gives them. One with a number too few or many is left out."""
    found = list(_rows_and_columns(text.lower()))
    counts = [len(figures) for _, figures in found[: len(ABILITIES)]]
    modifiers: dict[str, int] = {}
    saves: dict[str, Sourced] = {}
    for ability, figures in found:
        is_whole = len(figures) == max(counts, key=counts.count)
        if ability not in modifiers and is_whole and (modifier := _modifier(figures)) is not None:
            modifiers[ability] = modifier
            saves |= {ABILITIES[ability]: _save(figures[2], modifier)} if len(figures) == 3 else {}
    return modifiers, saves


def _rows_and_columns(text: str) -> Iterator[tuple[str, list[str]]]:
    """Each ability that is named, with its score, modifier and save, however they are laid out."""
    for run in _RUN.finditer(text):
        names = [name.replace(" ", "")[:3] for name in re.findall(_NAME, run[1])]
        whole = re.sub(r"(?<![0-9+-])([0-9]) ([0-9])(?= \()", r"\1\2", run[2])  # A PDF may split a score.
        figures = [
            found.replace(" ", "") for found in re.findall(r"(?:[+-] ?)?[0-9]{1,3}", whole.replace("(0)", "(+0)"))
        ]
        each, spare = divmod(len(figures), len(names))
        if spare or GOES_ON.match(text, run.end()):
            continue
        is_in_rows = len(names) > 1 and _is_signed(figures[0]) == _is_signed(figures[1])
        groups = [figures[at :: len(names)] if is_in_rows else figures[at * each :][:each] for at in range(len(names))]
        if len({_is_signed(group[0]) for group in groups}) == 1:
            yield from zip(names, groups, strict=True)


def _is_signed(text: str) -> bool:
    return text[0] in "+-"


def _modifier(figures: list[str]) -> int | None:
    """None if the score and the modifier disagree by more than a lost minus sign."""
    if _is_signed(figures[0]):
        return int(figures[0])
    modifier = modifier_of(int(figures[0]))
    return modifier if len(figures) == 1 or abs(int(figures[1])) == abs(modifier) else None


def _save(save: str, modifier: int) -> Sourced:
    if _is_signed(save) or modifier >= 0 or save == "0":
        return Sourced(int(save))
    return assumed(modifier if int(save) == -modifier else int(save), "It is printed without its sign.")
