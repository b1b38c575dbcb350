"""Walking a scene's lists of tables, so that every refusal names its place."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from topout_rules.refusal import Refusal, shown

T = TypeVar("T")


def each_table(kind: str, tables: object, limit: int, read: Callable[[Mapping[str, object]], T]) -> list[T]:
    listed = [tables] if isinstance(tables, Mapping) else tables
    if not isinstance(listed, list) or not all(isinstance(table, Mapping) for table in listed):
        raise Refusal(f"{kind}: this must be written as tables, each starting with a line [[{kind}]].")
    if len(listed) > limit:
        raise Refusal(f"there are {len(listed):,} [[{kind}]] tables, and the limit is {limit}.")
    results = []
    for number, table in enumerate(listed, 1):
        try:
            results.append(read(table))
        except Refusal as refusal:
            name = next((f" ({shown(value)})" for key, value in table.items() if key.lower() == "name"), "")
            raise refusal.at(f"[[{kind}]] {number}{name}") from None
    return results


def require(table: Mapping[str, object], key: str) -> None:
    if key not in table:
        raise Refusal(f"the key {shown(key)} is missing.")
