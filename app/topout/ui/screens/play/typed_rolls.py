"""Rolls as they are typed at the prompt, where the next key may be more of the number or a command."""

import re

from topout_rules import Refusal, Table
from topout_rules.core.questions import Answer
from topout_rules.language.line import read_answers
from topout_rules.refusal import shown

IN_A_ROLL = "0123456789+-,_"
_UNFINISHED = re.compile(r"([+\-*./]|[\d+\-]\s*d)\s*$", re.IGNORECASE)
_DICE = re.compile(r"[\d+\-]\s*d(?P<sides>[\d%])?", re.IGNORECASE)


def goes_on_with(typed: str, character: str) -> bool:
    """Whether the character is more of what is typed, and so no command, as in 9+1d4, 15,9/2 or 2*5."""
    halves_damage = character == "/" and "," in typed  # A first roll is a check, and there / opens the palette.
    joins_two_numbers = (character in ("d", "D", "*") or halves_damage) and typed[-1:].isdecimal()
    return bool(character) and (joins_two_numbers or _UNFINISHED.search(typed) is not None)


def read_rolls(table: Table, typed: str) -> tuple[Answer, ...]:
    if dice := _DICE.search(typed):
        if dice["sides"]:
            raise Refusal(f"{shown(typed)} has dice in it. Type the numbers that they showed, such as 9+3.")
        raise Refusal("A d after a number starts dice. For the key, end the roll with a comma first, as in 12,d.")
    return read_answers(table, typed)
