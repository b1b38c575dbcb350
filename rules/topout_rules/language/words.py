"""Cutting a line of the command language into words."""

import re
from typing import NamedTuple

from topout_rules import limits
from topout_rules.fields import readers
from topout_rules.refusal import Refusal, shown

# A quote opens only at the start of a word, so O'Brien needs none. Inside quotes, "" is one ".
_WORD = re.compile(
    r"""\s*(?:(?P<comment>\#.*)|(?P<key>\w+)=|"(?P<double>(?:[^"]|"")*)"(?![^\s#])|'(?P<single>.*?)'(?![^\s#])"""
    r"""|“(?P<curly>[^”]*)”|(?P<bare>[^\s#]+))""",
    re.DOTALL,
)
_NUMERIC = re.compile(r"[+−–-]?[.,]?\d|_,?$|_,|_?/|[dD](\d+|%)($|[+−–/-])")


class Word(NamedTuple):
    text: str
    quoted: bool = False

    @property
    def keyword(self) -> str:
        return "" if self.quoted else readers.key(self.text)

    @property
    def numeric(self) -> bool:
        return not self.quoted and _NUMERIC.match(self.text) is not None


def quote(text: str) -> str:
    """Any text as one word of a command, never taken for a number or a keyword."""
    return '"' + text.replace('"', '""') + '"'


def split(source: str) -> list[Word]:
    words = []
    for found in _WORD.finditer(source.rstrip()):
        group = found.lastgroup or ""
        if group == "bare" and found[group][0] in '"“':
            raise Refusal(f"The quote that opens at {shown(found[group])} is not closed.")
        if group != "comment" and found["bare"] != "=":
            text = found[group].replace('""', '"') if group == "double" else found[group]
            words.append(Word(text, group not in ("bare", "key")))
    return words


def first_words(source: str, count: int) -> tuple[list[Word], str]:
    """Up to so many words, and the rest of the line as it was typed."""
    words: list[Word] = []
    end = 0
    while len(words) < count and (found := _WORD.match(source, end)) and not found["comment"]:
        if found["bare"] and found["bare"][0] in '"“':
            break
        words, end = words + split(found[0]), found.end()
    return words, source[end:].strip()


def verbatim(source: str) -> str:
    """Free text as typed, or what is in quotes. Only a # that stands alone starts a comment: "#2" is text."""
    quoted = _WORD.match(source)
    if quoted and quoted["double"] is not None and source[quoted.end() :].lstrip()[:1] in ("", "#"):
        return split(source)[0].text
    return re.split(r"(?:^|\s)#(?:\s|$)", source, maxsplit=1)[0]


def verb_of(source: str) -> tuple[str, str]:
    """A line's first word, and the rest of it. The word is empty for a blank line or a comment."""
    if len(source) > limits.LINE:
        raise Refusal(f"The line has {len(source):,} characters, and the limit is {limits.LINE:,}.")
    verb = re.split(r"[\s#]", source.strip(), maxsplit=1)[0]
    return readers.word(verb), source.strip()[len(verb) :].strip()
