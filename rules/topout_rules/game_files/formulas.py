"""A game file's formulas, and its dice, which hold some. They come from a stranger, so they can only do arithmetic.

evalidate lets through only the kinds of expression that are listed here. There are no loops, powers or texts, and a
group of dice can only be joined to another, so the length of a formula bounds its work.
"""

import ast
import re
from collections.abc import Callable, Collection, Mapping
from math import ceil, floor
from typing import Any

from evalidate import CompilationException, EvalModel, ExecutionException, Expr, ValidationException

from topout_rules.core import Dice, Refusal, figure, fixed, limits, listed, shown, suggestion
from topout_rules.fields import readers

Names = Mapping[str, Any]
"""What each name stands for: a number, or the faces of a group of dice."""


def _spread(values: tuple[Any, ...]) -> list[float]:
    return [one for value in values for one in (value if type(value) is tuple else (value,))]


FUNCTIONS: dict[str, Callable[..., float]] = {
    "sum": lambda *values: sum(_spread(values)),
    "min": lambda *values: min(_spread(values) or [0]),
    "max": lambda *values: max(_spread(values) or [0]),
    "count": lambda group, least: sum(face >= least for face in group),
    "abs": abs,
    "floor": floor,
    "ceil": ceil,
}
_TAKES = {"count": ("gn", "count(pool, 5)")} | {name: ("n", f"{name}(stat / 2)") for name in ("abs", "floor", "ceil")}
"""A pattern of groups and numbers, and an example. The other functions take any of either."""
_NODES = (
    "Expression Constant Name Load Call IfExp BoolOp And Or UnaryOp Not UAdd USub BinOp Add Sub Mult Div FloorDiv Mod"
    " Compare Eq NotEq Lt LtE Gt GtE"
)
_KEYWORDS = ("and", "or", "not", "if", "else")
_SIGNS = str.maketrans({"≥": ">=", "≤": "<=", "≠": "!=", "×": "*", "÷": "/", "{": "(", "}": ")"})
_FIXES = {
    r"=[<>]": "Write >= or <=.",
    r"(?<![<>=!])=(?!=)": "To compare, write ==.",
    r"&|\||!(?!=)": "Write and, or and not as words.",
    r"\bif\b(?!.*\belse\b)": "Write: A if TEST else B.",
    r"\[": "To pick a die, use min, max or count.",
    "": f"It may have + - * / // %, comparisons, matched brackets, {', '.join(_KEYWORDS)}, {listed(FUNCTIONS)}.",
}
_INSTEAD = dict.fromkeys(("m", "ft", "feet"), "Leave it out, since every length is in the game's unit.")


class Formula:
    def __init__(self, place: str, value: object, numbers: Collection[str], groups: Collection[str] = ()) -> None:
        """`place` is for a fault that only some values bring out."""
        self.place, self._groups = place, groups
        self.text = readers.word(readers.text(limits.FORMULA, required=True)(value))
        source = self.text.translate(_SIGNS)
        self.names = _names_in(source, [*numbers, *groups])
        self.readings: list[str] = []
        """Each part that turns dice into a number. Two throws are alike to it if these are."""
        declared = dict.fromkeys(self.names) | FUNCTIONS  # Or else a stat such as `str` is taken for Python's.
        try:
            self._expression = Expr(source, EvalModel(_NODES.split(), imported_functions=declared))
        except (CompilationException, ValidationException):
            fix = next(fix for pattern, fix in _FIXES.items() if re.search(pattern, source))
            raise Refusal(f"{shown(self.text)} is not a formula. {fix}") from None
        self._require_numbers(self._kind_of(self._expression.node.body))

    def __call__(self, names: Names) -> float:
        try:
            if abs(value := self._expression.eval(None, names)) <= limits.FORMULA_VALUE:
                return value  # type: ignore[no-any-return]
        except ExecutionException as error:
            if isinstance(error.exc, ZeroDivisionError):
                raise self.refusal("divides by zero", names, "Divide by max(1, …) instead.") from None
        raise self.refusal(f"goes beyond {limits.FORMULA_VALUE:,}", names, "Keep it smaller with min(…).")

    def refusal(self, fault: str, names: Names, fix: str) -> Refusal:
        values = ((name, names[name]) for name in sorted(self.names))
        when = listed(f"{name} is {list(one) if name in self._groups else figure(one)}" for name, one in values)
        return Refusal(f"{shown(self.text)} {fault}{when and f' when {when}'}. {fix}").at(self.place)

    def _kind_of(self, node: ast.AST) -> str:
        """A group ("g") or a number ("n")."""
        kinds = "".join(self._kind_of(part) for part in ast.iter_child_nodes(node) if isinstance(part, ast.expr))
        match node:
            case ast.Name(id=name) if name in self._groups:
                return "g"
            case ast.BinOp(op=ast.Add()) | ast.IfExp() if kinds in ("gg", "ngg"):
                return "g"
            case ast.Call(func=ast.Name(id=name)):
                pattern, example = _TAKES.get(name, (".+", f"{name}(pool)"))
                if not re.fullmatch(pattern, kinds[1:]):
                    raise Refusal(f"{shown(ast.unparse(node))} does not give {name} what it takes. Write: {example}.")
                self.readings += [ast.unparse(node)] * ("g" in kinds)
            case _:
                self._require_numbers(kinds)
        return "n"

    def _require_numbers(self, kinds: str) -> None:
        if "g" in kinds:
            group = min(self.names.intersection(self._groups))
            fix = f"Write sum({group}), max({group}) or count({group}, 5)."
            raise Refusal(f"{shown(self.text)} uses a group of dice as a number. {fix}")


def _names_in(source: str, known: Collection[str]) -> frozenset[str]:
    """Refuses any word that is not known."""
    words = re.findall(r"""([\w.'"#]+)[ )]*(\(?)""", source)
    for word, is_called in words:
        allowed = FUNCTIONS if is_called else known
        if re.fullmatch(r"\d*d\d+", word):
            raise Refusal(f"{shown(word)} is dice, which a formula cannot roll. Name them under dice, and use that.")
        if re.fullmatch(r"[0-9]{8,}", word):
            raise Refusal(f"{shown(word)} is too large. Keep to {limits.FORMULA_VALUE:,} or less.")
        if not (word in allowed or word in _KEYWORDS or re.fullmatch(r"[0-9]{0,7}\.?[0-9]+", word)):
            fix = f"Write {word}(…)." if word in FUNCTIONS else _INSTEAD.get(word) or suggestion(word, allowed)
            raise Refusal(f"the name {shown(word)} is not known here. {fix}")
    return frozenset(word for word, _ in words if word in known)


_PART = r"[0-9]+|\{[^{}]*\}"
_DICE = re.compile(rf"({_PART})? ?d ?({_PART}|f)(!?)(?: ?([+-] ?(?:{_PART})))?")


class DiceFormula:
    """Such as "{stat + edge}d6". Damage may add a number, or be one."""

    def __init__(self, place: str, value: object, numbers: Collection[str], is_damage: bool = False) -> None:
        self.text = readers.word(readers.text(limits.FORMULA, required=True)(value))
        found = _DICE.fullmatch(self.text)
        count, sides, explodes, bonus = found.groups() if found else (0, 1, "", self.text)
        is_misread = re.search(r"(\b|[0-9])d([0-9{%]|f\b)", bonus or "") or (bonus and not is_damage)
        if is_misread or (explodes and sides == "f"):
            added = '"1d6+2" or a number' if is_damage else '"1d8!" or "4dF", and do any sums in total'
            raise Refusal(f'{shown(value)} is not dice. Write it like "2d6", "{{stat + 1}}d6", {added}.')
        self.explodes, self.fudge = bool(explodes), sides == "f"
        parts = ("1" if count is None else count, 3 if self.fudge else sides, bonus or 0)
        self.count, self.sides, self.bonus = (Formula(place, part, numbers) for part in parts)
        self.names = self.count.names | self.sides.names | self.bonus.names
        self._most = limits.EXPLODING_DICE if explodes else limits.POINTS if is_damage else limits.DICE

    def __call__(self, names: Names) -> Dice:
        count, sides, bonus = (floor(part(names)) for part in (self.count, self.sides, self.bonus))
        if count <= 0:
            return fixed(max(0, bonus))
        if count > self._most:
            raise self.count.refusal(f"gives {count:,} dice", names, f"The limit is {self._most:,}: use min(…).")
        if not 2 <= sides <= limits.SIDES:
            raise self.sides.refusal(f"gives a d{sides}", names, f"Keep to 2 to {limits.SIDES:,} sides, with max(…).")
        return Dice(count, sides, bonus, explodes=self.explodes, fudge=self.fudge)
