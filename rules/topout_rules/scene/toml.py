"""TOML text, with its commonest slips forgiven or explained."""

import re
import tomllib
from typing import Any

from topout_rules.core import Refusal, shown

_STRING = r""""{3}(?:\\.|[^\\])*?(?:"{3}|\Z)|'{3}.*?(?:'{3}|\Z)|"(?:\\.|[^"\\\n])*"?|'[^'\n]*'?"""
_CASED = r"=[ \t]*(?i:true|false)\b|^[ \t]*\[\[?[A-Za-z. ]+\]"
_TOKEN = re.compile(rf"{_STRING}|(?P<comment>\#[^\n]*)|(?P<cased>{_CASED})", re.DOTALL | re.MULTILINE)


def standard_toml(source: str) -> str:
    """People write True for true, and [[Climber]] beside [[climber]]. TOML would tell them apart."""
    return _TOKEN.sub(lambda found: (found["cased"] or "").lower() or found[0], source)


def comments_in(source: str) -> list[str]:
    return [found["comment"] for found in _TOKEN.finditer(source) if found["comment"]]


def parse_toml(source: str) -> dict[str, Any]:
    # tomllib takes quadratic time over the parts of one dotted key.
    unquoted = _TOKEN.sub(lambda found: found["cased"] or "", source)
    if any(key.count(".") > 50 for key in re.split(r"[=,\n]", unquoted)):
        raise Refusal("a key here has more than 50 dots in it.")
    try:
        tables = tomllib.loads(standard_toml(source))
        repr(tables)  # Raises ValueError for a hexadecimal number that is too long to show.
    except tomllib.TOMLDecodeError as error:
        cause, _, place = str(error).partition(" (at ")
        found = re.match(r"line (\d+)", place)
        lines = source.rstrip().split("\n")
        number = min(int(found[1]), len(lines)) if found else len(lines)
        line = lines[number - 1].strip()
        refusal = Refusal(f"this is not TOML ({shown(cause)[1:-1]}).{_likely_fix(line)}")
        raise refusal.at(f"line {number}, {shown(line)}") from None
    except (RecursionError, ValueError):
        raise Refusal("this nests too deeply, or holds too long a number.") from None
    return tables


def _likely_fix(line: str) -> str:
    if re.search("[“”‘’]", line):
        return ' Use straight quotes: ".'
    if "\N{NO-BREAK SPACE}" in line:
        return " It holds a no-break space: type an ordinary one in its place."
    if found := re.fullmatch(r"""(\w+) *[=:] *([^"'\[\]{}#=]+?) *(#.*)?""", line[:200]):
        return f" Give each key once, and put text or units in quotes: {found[1]} = {shown(found[2])}."
    return ""
