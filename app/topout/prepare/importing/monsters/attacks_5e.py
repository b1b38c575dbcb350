"""The attacks of a 5e stat block."""

import re
from collections.abc import Iterator
from itertools import pairwise

from msgspec.structs import replace

from topout.prepare.importing.creature import Attack, SaveAttack
from topout.prepare.importing.d20 import ABILITIES
from topout.prepare.importing.monsters.choosing import average
from topout.prepare.importing.monsters.multiattack import with_counts
from topout.prepare.importing.monsters.stat_block import BONUS, DICE, number, with_what_follows
from topout.prepare.importing.text import on_one_line

_KIND = re.compile(
    r"(Melee\sor\sRanged|Melee|Ranged)\s(?:(?:Weapon|Spell|Magic|Power)\s)?Attack(?:\sRoll)?(?: ?:|\.?(?=\s[+-]))", re.I
)
_TITLE = re.compile(r"(?:^|(?<=[.!] ))([^\n.()]{1,50}?)(?:\s?\(([^()]{0,80})\))? ?[.:!]?\s?\Z", re.MULTILINE)
_ENTRY = re.compile(
    r"(?:(?<=[.!)]\n)|(?<=ctions\n)|(?<=CTIONS\n))([A-Z][\w'’-]*(?: [\w'’-]+){0,4})(?: \([^()]{0,60}\))?\.\s"
)
_AMOUNT = rf"(?:(?P<mean>[0-9]{{1,3}}) ?\( ?(?P<dice>{DICE}) ?\)|\(?(?P<bare>{DICE}|[0-9]{{1,3}})\)?)"
_DAMAGE = re.compile(rf"(?<![\w+(]){_AMOUNT}(?P<type>(?: ?(?!plus\b)[a-z]+,?){{0,6}}?) ?damage", re.IGNORECASE)
_CONDITION = re.compile(r"\b(?:if|when|while|against|must|saving throw|at the (?:start|end))\b", re.IGNORECASE)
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
    other_actions = _other_actions_start(text)
    for kind, rest in with_what_follows(_KIND, text):
        title = _TITLE.search(text[max(0, kind.start() - 150) : kind.start()])
        name, limit = (re.sub("(?i)^.*actions ", "", title[1].strip()), title[2] or "") if title else ("Attack", "")
        words = on_one_line(rest)
        bonus = re.match(rf" ?({BONUS}|[0-9]{{1,2}}(?= to hit))(?! ?(?:plus|\+| [0-9]))", words)
        if bonus is None:
            notes.append(f"{name} is left out, as its bonus to hit is not a plain number.")
            continue
        aim, *hit = re.split(r"\bHit ?[:.]|\bHit(?= [0-9])|\bhit ?:", words, maxsplit=1)
        is_limited = kind.start() > other_actions or bool(_RATIONED.search(limit) or _SPECIAL_TARGET.search(aim))
        attack = Attack(name, number(bonus[1]), is_limited=is_limited)
        attacks += _each_kind(attack, kind[1].lower(), aim, hit[0] if hit else None)
    return with_counts(attacks, on_one_line(text)), notes


def _other_actions_start(text: str) -> int:
    actions = _ACTIONS.search(text)
    others = _OTHER_ACTIONS.search(text, actions.end() if actions else 0)
    return others.start() if others else len(text)


def _each_kind(attack: Attack, kind: str, aim: str, hit: str | None) -> Iterator[Attack]:
    for ranged in (False, True):
        if ("ranged" if ranged else "melee") not in kind:
            continue
        reach = None if ranged else re.search(r"reach:? ?([0-9]{1,3}) ?(?:f|['’])", aim, re.IGNORECASE)
        one = replace(attack, ranged=ranged, reach=int(reach[1]) if reach else None)
        if hit is not None:
            yield _with_damage(one, hit)
        elif damage := _DAMAGE.search(aim[:150]):
            yield replace(_with_damage(one, aim[damage.start() :]), doubt='It has no "Hit:" before it.')
        else:
            yield one


def _with_damage(attack: Attack, hit: str) -> Attack:
    sentence = re.split(r"\.(?: |$)", hit)[0]
    amounts = list(_DAMAGE.finditer(sentence))
    if not amounts or _CONDITION.search(sentence[: amounts[0].start()]):
        if bare := re.match(rf" ?{_AMOUNT}", sentence):
            return replace(attack, damage=_amount(bare), doubt="The words after it are not the usual ones.")
        return replace(attack, left_out=" and ".join(map(_amount, amounts)))
    first, left_out = amounts[0], []
    extras: list[re.Match[str]] = []
    for before, amount in pairwise(amounts):
        lead, rest = sentence[before.end() : amount.start()], sentence[amount.end() :]
        if re.search(r"\bor $", lead) and "must" not in lead:
            if attack.ranged and re.match(r" (?:at range|(?:if|when) (?:thrown|used at range)|.{0,20}ranged)", rest):
                first = amount
        elif re.search(r"(?:\bplus|\band|\+) $", lead) and _always(lead, rest, attack.ranged):
            # "A plus B, or C plus B if…" says B twice.
            if before is amounts[0] or before in extras or _amount(amount) not in map(_amount, extras):
                extras.append(amount)
        else:
            left_out.append(amount)
    return replace(
        attack,
        damage=_amount(first),
        extra_damage="+".join(map(_amount, extras)),
        left_out=" and ".join(map(_amount, left_out)),
        doubt=next(filter(None, map(_doubt, [first, *extras])), "") or _unread(sentence, amounts),
    )


def _always(lead: str, rest: str, ranged: bool) -> bool:
    if re.match(r" (?:in melee|at range)", rest):
        return ranged == rest.startswith(" at")
    return not re.search(r"\b(?:must|saving throw)\b", lead) and not _CONDITION.match(rest.lstrip())


def _unread(sentence: str, amounts: list[re.Match[str]]) -> str:
    has_more = re.search("[0-9]", sentence[: amounts[0].start()]) or re.match(
        ",? plus [0-9]", sentence[amounts[-1].end() :]
    )
    return "Part of its damage could not be read." if has_more else ""


def _amount(found: re.Match[str]) -> str:
    return (found["dice"] or found["bare"]).replace(" ", "").lower()


def _doubt(found: re.Match[str]) -> str:
    if found["mean"] and abs(average(_amount(found)) - int(found["mean"])) >= 1:
        return f"The stat block says {found['mean']}, which is not the average of {_amount(found)}."
    return ""


def save_attacks_in(text: str) -> list[SaveAttack]:
    actions = _ACTIONS.search(text)
    found = []
    for entry, rest in with_what_follows(_ENTRY, text, actions.end() if actions else len(text)):
        words = on_one_line(rest)
        save = None if _KIND.search(words) else _SAVING_THROW.search(words)
        if save and (dc := save[1] or save[3]):
            found.append(SaveAttack(entry[1], save[2].title(), int(dc)))
    return found
