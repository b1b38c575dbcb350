"""What the stat blocks of both games share: how their parts are read, and the foe and attacks that they make."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice, pairwise

from topout.prepare.importing.creature import (
    ABILITIES,
    FOREIGN,
    PATHFINDER,
    ROLLS,
    SKILLS,
    Imported,
    ListedAttack,
    Origin,
    Sourced,
    assumed,
    in_doubt,
    key_of,
    worked_out,
)
from topout.prepare.importing.text import CONDITION, GOES_ON, REMARK, blanked, speeds_in
from topout_rules import limits, numbers, replace, rules_called, shown, tidy, times

LONGEST = 20_000
"""Characters of one stat block that are looked at."""
_MOST_ENTRIES, _LONGEST_ENTRY = 30, 800
SIZES = "Tiny|Small|Medium|Large|Huge|Gargantuan"
BONUS = r"[+-] ?[0-9]{1,2}(?![0-9])"
DICE = r"[0-9]{1,3} ?d ?[0-9]{1,3}(?: ?[+-] ?[0-9]{1,3}(?: ?d ?[0-9]{1,3})?){0,4}"
AMOUNT = (
    rf"(?:(?P<mean>[0-9]{{1,3}}) ?\( ?(?P<dice>{DICE}) ?\)"
    rf"|\(?(?P<bare>{DICE}|[0-9]{{1,3}}(?![0-9]))(?:\)| \((?:{DICE}|[0-9]+)\))?)"
)
"""Damage as "7 (1d8 + 3)", or as dice alone, which Obsidian may repeat in brackets."""
_FIGURE = re.compile(r"[\s:]*+([^0-9A-Z,;\n+-]{0,30}?) *+([+-]? ?(?:[0-9]{1,2},[0-9]{3}|[0-9]{1,5}))")
_ANOTHER_FIGURE = re.compile(rf" +-?[0-9]|[,;] ?{BONUS}(?! {CONDITION})| ?\([^()]*\b(?:only|level)\b")
_TO_CLIMB = re.compile(
    rf"(?<![0-9])({BONUS})(?: \(1?d20[^()]*\))? (?:to|when|while) (?:\w+(?:,|,? or|,? and) ){{0,3}}climb(?:ing)?"
    r"(?= *(?:[)\],;]|$|or |and ))",
    re.IGNORECASE,
)
_ONLY_SOME_HITS = re.compile(r"\b(?:if|when|while|against|must|saving throw|critical|at the (?:start|end))\b", re.I)


class StatBlock(Imported, frozen=True, omit_defaults=True, kw_only=True):
    """A foe as it is printed, whose `values` are only its name, AC, HP and speeds."""

    modifiers: dict[str, int]
    bonuses: dict[str, Sourced]
    """The skills and saves that it lists."""


def foe_of(block: StatBlock) -> Imported:
    values = dict(block.values)
    if values.keys() & {"speed", "climb_speed", "fly_speed"}:
        values |= {key: Sourced(0) for key in ("speed", "climb_speed", "fly_speed") if key not in values}
    if any(values[key].value for key in ("climb_speed", "fly_speed") if key in values):
        values["chases"] = assumed(True, "It can climb or fly, so it comes after the party.")
    for roll, ability in ROLLS[block.rules].items():
        listed, modifier = block.bonuses.get(roll), block.modifiers.get(ability)
        if listed and listed.value is not None:
            values[key_of(roll)] = listed
        elif modifier is not None:
            why = f"Its {ABILITIES[ability].title()} modifier"
            values[key_of(roll)] = (
                assumed(modifier, f"{listed.why} {why} stands in.") if listed else worked_out(modifier, why)
            )
    values.setdefault("save", assumed(0, "It is not given."))
    missing = ", ".join(name.title() for ability, name in ABILITIES.items() if ability not in block.modifiers)
    note = f"These abilities could not be read, so their skills and saves are left out: {missing}."
    return with_sensible_attacks(replace(block, values=values, notes=(*block.notes, note) if missing else block.notes))


def with_what_follows(pattern: re.Pattern[str], text: str, start: int = 0) -> Iterator[tuple[re.Match[str], str]]:
    """Each entry that the pattern opens, with its text up to the next."""
    for entry, following in pairwise([*islice(pattern.finditer(text, start), _MOST_ENTRIES), None]):
        assert entry
        yield entry, text[entry.end() : following.start() if following else None][:_LONGEST_ENTRY]


def number(text: str) -> int:
    return int(re.sub("[ ,]", "", text))


def name_from(line: str, is_sure: bool) -> Sourced:
    if not line or len(line) > limits.NAME:
        return assumed("Monster", "The stat block has no name above it.")
    is_prose = line.endswith((".", ",", ":")) and line.count(" ") > 2
    return (
        Sourced(line)
        if is_sure and not is_prose
        else assumed(line, "It may not be the name, which was not in its usual place.")
    )


def figures(label: str, text: str) -> Iterator[Sourced]:
    """The number after each mention of a label, which is a pattern. It is assumed unless it stands there alone."""
    plain = blanked(text)
    for mention in re.finditer(label, plain):
        found = _FIGURE.match(plain, mention.end())
        end = found.end() if found else mention.end()
        is_plain = found and not (
            text[mention.end() : found.start(2)].strip(" :\n")
            or GOES_ON.match(plain, end)
            or _ANOTHER_FIGURE.match(text[end : end + 80])
        )
        figure = found and number(found[2])
        words = text[mention.start() : end] + text[end : end + 80].partition("\n")[0]
        yield Sourced(figure) if is_plain else in_doubt(figure, words)


def figure(label: str, text: str) -> Sourced:
    """The first. A later one may be a web's or a shield's."""
    return next(figures(label, text), Sourced(None))


def listed_bonuses(names: Iterable[str], text: str) -> dict[str, Sourced]:
    """Each that is mentioned. One that always holds comes before one for some occasion."""
    letters = text.lower().replace(" ", "")  # A look at these spares most names the making of a pattern.
    found = {name: list(figures(_label_of(name), text)) for name in names if name[:3] in letters}
    return {
        name: min(each, key=lambda bonus: (bonus.value is None, bonus.origin is Origin.ASSUMED))
        for name, each in found.items()
        if each
    }


def _label_of(name: str) -> str:
    """Text from a PDF has stray spaces, and abilities and saves have short names."""
    is_shortened = name in (*ABILITIES.values(), "fortitude", "reflex")
    spellings = (name.replace("_", ""), *([name[:3], name[:4]] if is_shortened else []))
    return rf"(?i)(?<![a-z])(?:{'|'.join(' ?'.join(spelling) for spelling in spellings)})(?![a-z]| lore)"


def listed_skills(text: str, game: str) -> tuple[dict[str, Sourced], list[str]]:
    """From such as "Athletics +5 (+7 to Climb), Stealth +3". Also returns a note on any that is not the game's."""
    skills = listed_bonuses(SKILLS[game], text)
    usual = skills.get("athletics", Sourced(None)).value
    if isinstance(usual, int) and (climbing := _TO_CLIMB.search(text)):
        bonus = number(climbing[1])  # One that is lower may be meant to be added.
        is_total = bonus >= usual and skills["athletics"].origin is Origin.READ
        how = f"Its bonus to Climb, where its Athletics is {usual:+d}"
        skills["athletics"] = worked_out(bonus, how) if is_total else in_doubt(usual, text[climbing.start() :])
    names = map(
        str.strip, re.findall(r"([A-Za-z][A-Za-z ]{0,60}):? *[+-]? ?[0-9]", re.sub(r"\(.*?\)", "", blanked(text)))
    )
    odd = [
        name
        for name in names
        if not (listed_bonuses(skills, name) or re.search(rf"(?i)lore|^(?:{CONDITION}|note|or|now)", name))
    ]
    return skills, [f"{shown(name)} is not a skill that Topout knows, and is left out." for name in odd]


def list_after(label: str, ends: str, line: str) -> str:
    """What stands between a label and the next. Both are patterns."""
    found = re.search(rf"\b(?:{label}):? ((?:(?!\b(?:{ends})|(?<!vs)\. [A-Z]).){{0,500}})", blanked(line))
    return line[found.start(1) : found.end(1)] if found else ""


def listed_speeds(text: str) -> dict[str, Sourced]:
    """`text` runs on from the word Speed. A list that wraps is followed, and what comes after it is not."""
    first, *later = text[:300].split("\n")
    for line in later:
        is_unfinished = re.search(r"(?:[,;]|climb|fly|swim|burrow|\([^)]*)$", first, re.IGNORECASE)
        if not (is_unfinished or re.match(r"[,;(]|(?:ft|feet)\b|(?:climb|fly|swim|burrow):? ?[0-9]", line, re.I)):
            break
        first += f" {line}"
    first = first[: len(re.split(r"\b(?:STR|Str|MOD|Mod|Melee|Ranged|Initiative)\b", blanked(first))[0])]
    return {"speed": Sourced(0)} | speeds_in(first) if re.search("(?i)[0-9]|climb|fly", blanked(first)) else {}


def aimed(name: str, bonus: Sourced, ranged: bool, traits: str) -> ListedAttack:
    """`traits` are the words between its bonus and its damage."""
    reach = figure(r"(?i)\breach-?", "" if ranged else re.sub(r"[()]|(?<=reach [0-9]) (?=[05] )", "", traits))
    assert isinstance(bonus.value, int) and isinstance(reach.value, int | None)
    return ListedAttack(
        name,
        bonus.value,
        ranged=ranged,
        reach=reach.value,
        is_agile=bool(re.search(r"(?i)\bagile\b", traits)),
        aim_doubt=bonus.why or reach.why,
    )


def with_damage(attack: ListedAttack, text: str, pattern: re.Pattern[str]) -> ListedAttack:
    """What every hit deals, by the first sentence of the text. The pattern finds each `AMOUNT`."""
    text = re.sub(
        r"(?<![\w+-])(?<![+-] )1-(?=[0-9]+\b)", "1d", text.replace("vs.", "vs")
    )  # Old books write 1d3 as 1-3.
    sentence = re.split(r"[.;](?: |$)", blanked(text))[0]
    text, sentence = text[: len(sentence)], " ".join(sentence.split())
    amounts = list(pattern.finditer(sentence))
    if not amounts or _ONLY_SOME_HITS.search(sentence[: amounts[0].start()]):
        if bare := re.match(rf"\W*{AMOUNT}", sentence):
            return replace(attack, damage=_dice(bare), doubt=in_doubt(None, text).why)
        return replace(attack, left_out=" and ".join(map(_dice, amounts)))
    always, sometimes, is_clear = _sorted_amounts(sentence, amounts, attack.ranged)
    has_more = re.search(r"^[^§]*[0-9]|(?:§|\bplus|\band)\W*[0-9]", pattern.sub("§", sentence))
    is_clear = is_clear and not has_more and not re.search(rf"{DICE}|\bplus\b", " ".join(REMARK.findall(text)))
    doubts = (
        f"The stat block says {found['mean']}, which is not the average of {_dice(found)}."
        for found in always
        if found["mean"] and abs(average(_dice(found)) - int(found["mean"])) >= 1
    )
    return replace(
        attack,
        damage="".join(map(_dice, always[:1])),
        extra_damage="+".join(map(_dice, always[1:])),
        left_out=" and ".join(_dice(found) + " persistent" * ("persistent" in found[0]) for found in sometimes),
        doubt=next(doubts, "" if is_clear else in_doubt(None, text).why),
    )


def _sorted_amounts(
    sentence: str, amounts: list[re.Match[str]], ranged: bool
) -> tuple[list[re.Match[str]], list[re.Match[str]], bool]:
    """Those that every hit deals, those that only some do, and whether the words make that clear."""
    always: list[re.Match[str]] = []
    sometimes, is_clear = [], True
    for before, amount in zip([None, *amounts], amounts, strict=False):
        lead, rest = sentence[before.end() if before else 0 : amount.start()], sentence[amount.end() :]
        is_added = re.search(r"(?:\bplus|\band|\+|^,) (?:an (?:extra|additional) )?$", lead)
        if "persistent" in amount[0] or re.search(r"\b(?:must|saving throw|critical)\b", lead):
            sometimes.append(amount)
        elif before is None:
            always.append(amount)
            is_clear = not re.match(r" on a crit", rest)
        elif re.search(r"\bor [^a-z]*$", lead):
            is_clear &= not before[0][-1].isdigit()
            if ranged and re.match(r" (?:at range|(?:if|when) (?:thrown|used at range)|.{0,20}ranged)", rest):
                always[:1] = [amount]
        elif before not in always and _dice(amount) in map(_dice, always[1:]):
            continue  # "A plus B, or C plus B if…" says B twice.
        elif is_added and re.match(
            rf"$|,? (?:and|plus|or|of)\b| ?[A-Z—]|, [0-9]| {'at range' if ranged else 'in melee'}", rest
        ):
            always.append(amount)
        else:
            sometimes.append(amount)
            is_clear &= bool(re.match(rf",? (?:{CONDITION}|at )", rest) or _ONLY_SOME_HITS.search(lead))
    return always, sometimes, is_clear


def _dice(amount: re.Match[str]) -> str:
    return (amount["dice"] or amount["bare"]).replace(" ", "").lower()


_KEYS = ("attack", "damage", "ranged", "reach", "agile", "ranged_attack", "ranged_damage", "attacks")
_HARMLESS = {
    key: assumed(value, "It has no attack roll that deals damage.")
    for key, value in (("attack", 0), ("damage", "0"), ("attacks", 1))
}


def average(damage: str) -> float:
    dice = numbers.dice(damage)
    return (dice.lowest + dice.highest) / 2


def _sensible(attacks: Sequence[ListedAttack], ranged: bool) -> int | None:
    """Of those that deal damage, the one that it can make every turn, then most often, then hardest."""

    merits = [(not one.is_limited, one.per_turn, one.repeats, average(one.whole_damage), one.bonus) for one in attacks]
    places = [index for index, attack in enumerate(attacks) if attack.ranged == ranged and attack.damage]
    return max(places, key=merits.__getitem__, default=None)


def with_sensible_attacks(monster: Imported) -> Imported:
    melee, ranged = _sensible(monster.attacks, False), _sensible(monster.attacks, True)
    if melee is not None and ranged is not None and monster.attacks[ranged].is_limited:
        ranged = None  # A foe would make it every turn.
    return with_attacks(monster, melee, ranged)


def with_attacks(monster: Imported, melee: int | None, ranged: int | None) -> Imported:
    """Each is a place in `monster.attacks`, or None to go without that kind."""
    chosen = [monster.attacks[index] for index in (melee, ranged) if index is not None]
    values = _values_of(chosen, monster.rules) if chosen else dict(_HARMLESS)
    if monster.made_for and chosen:
        values |= {key: assumed(values[key].value, FOREIGN) for key in values.keys() - {"ranged", "reach", "agile"}}
    others = {key: value for key, value in monster.values.items() if key in values or key not in _KEYS}
    return replace(monster, values=others | values, melee=melee, ranged=ranged)


def _values_of(chosen: Sequence[ListedAttack], game: str) -> dict[str, Sourced]:
    first, *others = chosen
    values = {"attack": _aim(first.bonus, first, first.name), "damage": _damage(first), "ranged": Sourced(first.ranged)}
    if not first.ranged:
        usual = worked_out(tidy(rules_called(game).require_foes().melee_reach), "The usual reach")
        values["reach"] = _aim(tidy(first.reach), first) if first.reach is not None else usual
    for attack in others:
        values |= {"ranged_attack": _aim(attack.bonus, attack, attack.name), "ranged_damage": _damage(attack)}
    agile = {"agile": Sourced(first.is_agile)} if game == PATHFINDER else {}
    return values | agile | {"attacks": _count(chosen, game)}


def _aim(figure: float, attack: ListedAttack, why: str = "") -> Sourced:
    return assumed(figure, attack.aim_doubt) if attack.aim_doubt else Sourced(figure, why=why)


def _damage(attack: ListedAttack) -> Sourced:
    if attack.doubt:
        return assumed(attack.whole_damage, attack.doubt)
    if attack.is_limited:
        return assumed(attack.whole_damage, f"It cannot always use {attack.name}, but a foe will.")
    left_out = attack.left_out and f"It leaves out {attack.left_out}, which only some hits deal."
    if attack.extra_damage:
        return worked_out(attack.whole_damage, f"{attack.damage} plus {attack.extra_damage}. {left_out}".strip())
    return Sourced(attack.whole_damage, why=left_out)


def _count(chosen: Sequence[ListedAttack], game: str) -> Sourced:
    """A foe has one count for both of its attacks, and repeats the one that reaches."""
    count = min(chosen[0].per_turn, limits.ATTACKS)
    if not count:
        return assumed(1, "Its Multiattack could not be counted.")
    if game == PATHFINDER:
        return assumed(count, "A stat block does not say how many of its three actions are Strikes.")
    for attack in chosen:
        if attack.repeats != count:
            return assumed(
                count, f"A foe repeats one attack, but it makes {attack.name} {times(attack.repeats)} a turn."
            )
    return Sourced(count)


def excess_warnings(monster: Imported) -> Iterator[str]:
    """They follow the foe's present values, so a correction can end them."""
    values = monster.table()
    keys = ("damage", "ranged_damage") if monster.melee is not None else ("damage",)
    chosen = [monster.attacks[place] for place in (monster.melee, monster.ranged) if place is not None]
    for attack, key in zip(chosen, keys, strict=False):
        count, each = int(str(values["attacks"])), average(str(values.get(key, "0")))
        if attack.is_limited:
            yield f"Stronger than the real monster: a foe makes {attack.name} every turn, and the real one cannot."
        elif attack.per_turn and count > attack.repeats and count * each > (real := _real(attack, monster.attacks)):
            yield (
                f"Stronger than the real monster: {count} × {attack.name} can deal about {count * each:.0f} a turn, "
                f"not {real:.0f}. The real one makes it {times(attack.repeats)}: lower Attacks or the damage."
            )


def _real(attack: ListedAttack, attacks: Sequence[ListedAttack]) -> float:
    """The average of a turn in which it makes this attack as often as it may, and the hardest others besides."""
    others = [one for one in attacks if one.name != attack.name and one.per_turn == attack.per_turn]
    hits = [average(one.whole_damage) for one in others if one.ranged == attack.ranged for _ in range(one.repeats)]
    rest = sorted(hits, reverse=True)[: attack.per_turn - attack.repeats]
    return attack.repeats * average(attack.whole_damage) + sum(rest)
