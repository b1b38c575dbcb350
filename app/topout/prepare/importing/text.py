"""The words of a stat block or a cell, without what Markdown, HTML or a PDF put around them, and lists of speeds."""

import html
import re
import unicodedata
from functools import lru_cache

from topout.prepare.importing.creature import Sourced, assumed, in_doubt, worked_out
from topout_rules import FEET, METRES, tidy

_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ue000-\uf8ff]")
_STRUCK_OUT = re.compile(
    r"(?<!~)~~[^~\n]{1,200}~~(?!~)|<(s|del|strike)>.{0,200}?</\1>|(?:.\u0336)+|<!--.{0,500}?-->|%%.{0,500}?%%"
)
_FOOTNOTE = re.compile(r"<sup>[^<]{0,20}</sup>|\[(?:[0-9]{1,2}|\^\w{1,20})\](?![(\]])|[¹²³⁰-₟ʰ-ʸᴬ-ᶿ①-⓿†‡]")
EMPHASIS = r"(?<![0-9*_`\\]){0}++|{0}++(?![0-9])"
"""Marks that may be dropped. Between two digits they stay, as 31*2 is not 312."""
REMARK = re.compile(
    r"\((?=[^()]{0,200}[^\W\d_]{2})(?:[^()]|\([^()]{0,50}\)){0,200}\)|\[[^\[\]]{0,200}\]|\{[^{}]{0,200}\}"
)
"""Words in brackets. A modifier or dice in round brackets are not one."""
CONDITION = r"(?:to|in|on|vs|against|when|while|if|unless|with|only|per|once|for)\b"
GOES_ON = re.compile(
    r"(?: *(?:ft\b\.?|feet))?"
    r"(?:[.,][0-9]| *(?:(?:[-/×x*_`=>~→⇒)]+|\.\.+|or|,? ?now) *[+-]?[0-9]"
    rf"|[+?]|d ?[0-9]|(?:plus|times|m)\b|{CONDITION}))"
)
"""What follows a number that is only part of the story: another number, a sum or a condition."""
_WIKI_LINK = re.compile(r"!?\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]\n]{0,200})\]\]")
_LINK = re.compile(r"!?\[([^\[\]\n]{0,200})\]\((?:[^()\n]|\([^()\n]{0,50}\)){0,300}\)")
_LAYOUT = [
    (re.compile(pattern, re.MULTILINE | re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"<(script|style)\b(?:[^<]++|<(?!/\1))*+(?:</\1>)?", ""),
        (r"</?(?:br|p|div|tr|li|hr|h[1-6]|table|title)\b[^<>]{0,500}>", "\n"),
        (r"</?(?:b|i|em|strong|a)\b[^<>]{0,500}>", "*"),
        (r"</?[a-z][^<>]{0,500}>", " "),
        # Obsidian's dice roller and action icons.
        (r"`dice:[^`\n]{0,80}?text\(([^`()]{1,20})\)`", r"\1"),
        (r"`pf2:\w{1,3}`|dice: ?1?d20(?=[+-])", ""),
        # The Homebrewery's frames, breaks and minus signs.
        (r"\{\{[\w,:-]{0,80}|\}\}|\\(?:column|page)\b|::", " "),
        (r"(?<=[|(\s])--(?=[0-9])", "-"),
        # A correction is no remark, as it puts the number before it in doubt.
        (r" ?\(now ([^()\n]{1,20})\)", r", now \1"),
        (EMPHASIS.format(r"[*_`\\]"), ""),
        (r"[^\S\n]*+(?:\|[^\S\n]*+)++|[^\S\n]{2,}|[^\S\n ]", " "),
        (r"^(?:[ >#•:]|-(?![0-9]))+| $", ""),
        (r"\n{2,}", "\n"),
    )
]
_PAGE_FOOT = re.compile(
    r"^(?:[0-9]{1,3}\s)?(?:Not for resale\.[^.]{0,99}\.\s)?System Reference Document 5[.0-9]+(?: [0-9]{1,3})?\n",
    re.MULTILINE,
)


def with_plain_lines(text: str) -> str:
    """A terminal pastes each line's end as a carriage return, and SRD 5.1's PDF has one in every space."""
    text = re.sub(r"[\x1a\x1b]\[[0-9;]*m", "", text)  # A terminal's colours.
    text = re.sub("\t[\r\n]{1,2} \xa0", " ", text.removeprefix("\ufeff"))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def without_struck_out(text: str) -> str:
    """Comments go too."""
    return _STRUCK_OUT.sub("", text)


def with_plain_signs(text: str) -> str:
    """Footnotes go first and fractions stand apart, as 31¹ is not 311, nor 7½ 71/2."""
    text = re.sub("(?=[¼-¾⅐-⅞])", " ", _FOOTNOTE.sub("", without_struck_out(_UNSEEN.sub("", text))))
    return re.sub("-‐|[−–‐‑‒]|(?<=[0-9])—(?=[0-9])", "-", unicodedata.normalize("NFKC", text))


@lru_cache(maxsize=8)  # A stat block is searched once for each of its numbers.
def blanked(text: str) -> str:
    """With spaces in place of each remark, so that all else keeps its place."""
    return REMARK.sub(lambda remark: re.sub(".", " ", remark[0]), text)


def without_links(text: str) -> str:
    return _LINK.sub(r"\1", _WIKI_LINK.sub(r"\1", text))


def bare_words(text: str) -> str:
    """With single spaces, and no empty lines."""
    text = without_links(with_plain_signs(html.unescape(text)))
    for pattern, replacement in _LAYOUT:
        text = pattern.sub(replacement, text)
    return _PAGE_FOOT.sub("", text.strip())


def on_one_line(text: str) -> str:
    """Words that were broken at a line's end are whole again."""
    return re.sub(r"(?<=[a-z]) ?-\n(?=[a-z])", "", text).replace("\n", " ")


_KEYS = {"walk": "speed", "land": "speed", "climb": "climb_speed", "fly": "fly_speed"}
_MODE = re.compile(r"walk|land|climb|fly|swim|burrow")
_SPEED = re.compile(
    r"(?P<before>[a-z][a-z :~]*?)?(?P<number>[0-9]{1,4}(?:[.,][0-9](?![0-9]))?)(?![0-9]) *"
    r"(?P<unit>f ?t\b\.?|feet|foot|['’]|m\b|met[er]{2}s?\b|sq(?:uares?)?\b)? *"
    r"(?P<after>(?:walk|climb|fly|swim|burrow)[a-z]*+(?![a-z :~]*[0-9]))? *"
)


def speeds_in(text: str) -> dict[str, Sourced]:
    """In feet, from such as "30 ft., climb 20 ft." or "30 ft. (Walking), 20 ft. (Climbing)"."""
    text = " ".join(text[:300].lower().split())
    speeds: dict[str, Sourced] = {}
    for found in _SPEED.finditer(blanked(text)):
        before, remarks = found["before"] or "", "".join(REMARK.findall(text, *found.span()))
        named = "" if re.search("[0-9]", remarks) else remarks[1:]
        mode = _MODE.search(before.replace(" ", "")) or _MODE.match(found["after"] or named)
        key = _KEYS.get(mode[0] if mode else "walk")
        if key is None or key in speeds or (speeds and not mode):
            continue
        speed = _in_feet(float(found["number"].replace(",", ".")), found["unit"] or "")
        is_passing = re.search(r"\b(?:only|form|while|when|if|with|requires)\b", remarks)
        is_one_of_several = re.search(r"\bor\b", before) or GOES_ON.match(found.string, found.end())
        speeds[key] = in_doubt(speed.value, text) if is_passing or is_one_of_several else speed
    return {_KEYS[mode]: in_doubt(0, text) for mode in ("climb", "fly") if mode in text} | speeds


def _in_feet(number: float, unit: str) -> Sourced:
    if unit.startswith("m"):
        return worked_out(tidy(FEET.converted(number, METRES)), f"{number:g} m")
    if unit.startswith("sq"):
        return worked_out(tidy(5 * number), f"{number:g} squares")
    if not unit and number % 5:
        return assumed(tidy(number), "It has no unit, and is an odd speed in feet.")
    return Sourced(tidy(number))
