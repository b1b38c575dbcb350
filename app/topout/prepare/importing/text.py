"""The words of a stat block or a cell, without what Markdown, HTML or a PDF put around them."""

import html
import re
import unicodedata

_MINUS_SIGNS = re.compile("-‐|[−–‐‑‒]")
_UNSEEN = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b-\u200f\u202a-\u202e\u2060-\u2069\ufeff\ue000-\uf8ff]")
_WIKI_LINK = re.compile(r"!?\[\[(?:[^\[\]|\n]{0,200}\|)?([^\[\]\n]{0,200})\]\]")
_LINK = re.compile(r"!?\[([^\[\]\n]{0,200})\]\((?:[^()\n]|\([^()\n]{0,50}\)){0,300}\)")
_LAYOUT = [
    (re.compile(pattern, re.MULTILINE | re.IGNORECASE), replacement)
    for pattern, replacement in (
        (r"<(script|style)\b(?:[^<]++|<(?!/\1))*+(?:</\1>)?", ""),
        (r"</?(?:br|p|div|tr|li|hr|h[1-6]|table|title)\b[^<>]{0,500}>", "\n"),
        (r"</?(?:b|i|em|strong|a)\b[^<>]{0,500}>", ""),
        (r"</?[a-z][^<>]{0,500}>", " "),
        # Obsidian's dice roller and action icons.
        (r"`dice:[^`\n]{0,80}?text\(([^`()]{1,20})\)`", r"\1"),
        (r"`pf2:\w{1,3}`|dice: ?1?d20(?=[+-])", ""),
        # The Homebrewery's frames, breaks and minus signs.
        (r"\{\{[\w,:-]{0,80}|\}\}|\\(?:column|page)\b|::", " "),
        (r"(?<=[|(\s])--(?=[0-9])", "-"),
        (r"[*_`\\]+", ""),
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
    text = re.sub("\t[\r\n]{1,2} \xa0", " ", text.removeprefix("\ufeff"))
    return text.replace("\r\n", "\n").replace("\r", "\n")


def with_plain_signs(text: str) -> str:
    return _MINUS_SIGNS.sub("-", unicodedata.normalize("NFKC", _UNSEEN.sub("", text)))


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
