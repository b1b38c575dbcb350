"""Telling dropped files, and other pastes, from typing. It is quick to import, and reads nothing."""

import os
import re
import shlex
import sys
from urllib.parse import unquote

SUFFIXES = (".pdf", ".json", ".csv", ".tsv", ".xlsx", ".xls", ".ods", ".md", ".txt", ".yaml", ".yml")
_NEVER_TYPED = re.compile(
    rf"""\A['"]?(?:/|~/|file:|[a-z]:\\)[^\r\n]+(?:{"|".join(map(re.escape, SUFFIXES))})['"]? ?\Z"""  # A file.
    r'|\A\s*\{\s*"'  # JSON.
    r"|\b(?-i:Name|Character|NAME|name(?=,))\W{0,3}[,;|\t].*[\r\n]"  # A table.
    r"|(?-i:[\r\n]\W{0,9}AC|Armor Class)\W{1,5}[0-9]|\bCreature ?-?[0-9]+ *[\r\n]|```statblock",  # A stat block.
    re.IGNORECASE,
)
_LONGEST_PASTE = 50_000
_ABSOLUTE = re.compile(r"/.|~[/\\].|[A-Za-z]:[\\/].|\\\\.")
_LOCAL_URI = re.compile(r"file:(?://(?:localhost)?)?(/(?!/).*)", re.IGNORECASE)
_WINDOWS_WORD = re.compile(r""""([^"]*)"|'((?:[^']|'')*)'|([^\s"]+)""")


def is_plainly_an_import(burst: str) -> bool:
    """Some terminals send a paste as a burst of keys."""
    return _NEVER_TYPED.search(burst) is not None


def dropped_paths(paste: str, windows: bool = sys.platform == "win32") -> list[str]:
    """Empty unless the paste is nothing but whole paths. They need not exist."""
    if len(paste) > _LONGEST_PASTE:
        return []
    paths = []
    for line in filter(None, map(str.strip, re.split("[\r\n]", paste))):
        if not (found := _paths_on(line, windows)):
            return []
        paths += found
    return [os.path.expanduser(path) for path in paths]  # noqa: PTH111 (Path's raises on a bad user)


def _paths_on(line: str, windows: bool) -> list[str]:
    """Most terminals quote or escape each path. Some paste one to a line, just as it is."""
    words = [_from_uri(word) for word in _words(line, windows or re.match(r"[&\"' ]*[A-Za-z]:\\", line) is not None)]
    if not all(_ABSOLUTE.match(word) for word in words) or not words:
        words = [_from_uri(line)]
    is_whole = all(_ABSOLUTE.match(word) and not re.search("[\x00-\x1f]", word) for word in words)
    return words if is_whole else []


def _words(line: str, windows: bool) -> list[str]:
    if windows:  # PowerShell puts & before a quoted path.
        found = _WINDOWS_WORD.findall(line.removeprefix("& "))
        return [double or single.replace("''", "'") or bare for double, single, bare in found]
    try:
        return shlex.split(line)
    except ValueError:
        return []


def _from_uri(word: str) -> str:
    found = _LOCAL_URI.fullmatch(word)
    return re.sub(r"^/(?=[A-Za-z]:/)", "", unquote(found[1])) if found else word
