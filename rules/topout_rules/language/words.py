"""Cutting a line of the command language into words."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from topout_rules import limits
from topout_rules.core import Refusal, shown
from topout_rules.fields import readers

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
    start: int = 0
    end: int = 0
    """Its place in the line, with any quotes."""

    @property
    def keyword(self) -> str:
        return "" if self.quoted else readers.key(self.text)

    @property
    def numeric(self) -> bool:
        return not self.quoted and _NUMERIC.match(self.text) is not None


def quote(text: str) -> str:
    """Any text as one word of a command, never taken for a number or a keyword."""
    return '"' + text.replace('"', '""') + '"'


def joined(words: Sequence[Word], quoted: bool = False) -> Word:
    return Word(" ".join(word.text for word in words), quoted, words[0].start, words[-1].end)


@lru_cache(maxsize=512)  # A forecast reads each line of an event in every run.
def split(source: str, has_text: bool = False) -> tuple[Word, ...]:
    """In a line that ends in free text, a quote may be left open, and the words stop there."""
    words = []
    for found in _WORD.finditer(source.rstrip()):
        group = found.lastgroup or ""
        if group == "bare" and found[group][0] in '"“':
            if has_text:
                break
            raise Refusal(f"The quote that opens at {shown(found[group])} is not closed.")
        if group != "comment" and found["bare"] != "=":
            text = found[group].replace('""', '"') if group == "double" else found[group]
            words.append(Word(text, group not in ("bare", "key"), found.end() - len(found[0].lstrip()), found.end()))
    return tuple(words)


def free_text(source: str) -> tuple[str, int]:
    """The text as typed, or what is in quotes, and where it ends. Only a # that stands alone starts a comment."""
    quoted = _WORD.match(source)
    if quoted and quoted["double"] is not None and source[quoted.end() :].lstrip()[:1] in ("", "#"):
        return split(source)[0].text, quoted.end()
    text = re.split(r"(?:^|\s)#(?:\s|$)", source, maxsplit=1)[0]
    return text.strip(), len(text.rstrip())


@lru_cache(maxsize=512)
def verb_of(source: str) -> tuple[str, str]:
    """A line's first word, and the rest of it. The word is empty for a blank line or a comment."""
    if len(source) > limits.LINE:
        raise Refusal(f"The line has {len(source):,} characters, and the limit is {limits.LINE:,}.")
    verb = re.split(r"[\s#]", source.strip(), maxsplit=1)[0]
    return readers.word(verb), source.strip()[len(verb) :].strip()
