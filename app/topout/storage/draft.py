"""A scene file being edited. Each TOML table is one block of text, so its comments go where it goes."""

import re
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, MutableMapping
from functools import partial
from typing import Any, cast

from msgspec import Struct

from topout_rules import (
    Kind,
    RuleSet,
    Scene,
    all_fields,
    comments_in,
    default_rules,
    parse_toml,
    party_of,
    readers,
    rules_called,
    spellings,
    standard_toml,
    unless_refused,
)

_HEADER = re.compile(r"\s*\[\[?([^\[\]]+)\]\]?")
_TOML_TABLES = ("house", "section", "climber", "foe", "hazard", "clock", "event")
_KEYS_WITH_HEADERS = ("climber.skills", "foe.skills", "section.way", "section.ways", "event.effect")
"""Under a header of their own, these are still only a key of the block above."""


class Block(Struct, frozen=True):
    kind: str
    """The name in its header, or "scene" for the keys above every header."""
    text: str


class Draft(Struct, frozen=True):
    blocks: tuple[Block, ...]

    @classmethod
    def of(cls, source: str) -> "Draft":
        """TOML tables that are written inline get headers."""
        top, *blocks = _split(standard_toml(source))
        inline = {key: value for key, value in parse_toml(top.text).items() if readers.key(key) in _TOML_TABLES}
        for key, value in reversed(inline.items()):
            toml_tables = value if isinstance(value, list) else [value]
            blocks[:0] = [_new_block(readers.key(key), toml_table) for toml_table in toml_tables]
        return cls((top, *blocks))._changed("scene", 0, lambda keys: [keys.pop(key) for key in inline])

    @classmethod
    def of_values(cls, toml_tables: Mapping[str, object]) -> "Draft":
        return cls.of(_dumps(toml_tables))

    @property
    def text(self) -> str:
        return "\n\n".join(block.text for block in self.blocks if block.text) + "\n"

    @property
    def rules(self) -> RuleSet:
        named = self.toml_table("scene", 0).get("rules")
        return default_rules() if named is None else rules_called(readers.word(named))

    def count(self, kind: str) -> int:
        return len(self._places(kind))

    def values(self) -> dict[str, Any]:
        """The whole file's values, under standard keys at the top."""
        return {readers.key(key): value for key, value in parse_toml(self.text).items()}

    def toml_table(self, kind: str, index: int) -> dict[str, Any]:
        """One block's values as written, under their standard keys."""
        place = self._places(kind)[index]
        toml_table = _toml_table_in(parse_toml(Draft(self.blocks[place : self._end_of(place)]).text), kind)
        return {readers.key(key): value for key, value in toml_table.items()}

    def toml_tables(self, kind: str) -> list[dict[str, Any]]:
        return [self.toml_table(kind, index) for index in range(self.count(kind))]

    def edited(self, kind: str, index: int, values: Mapping[str, object], keys_of: str = "") -> "Draft":
        """`values` are as TOML holds them, and None takes a key out. A key keeps the file's spelling.

        `keys_of` is the kind whose keys they are, if that is another.
        """
        if not self.count(kind):
            return self.added(kind, values)
        return self._changed(kind, index, partial(self.put, keys_of or kind, values))

    def put(self, kind: str, values: Mapping[str, object], toml_table: MutableMapping[str, Any]) -> None:
        """As `edited`, for a TOML table that `with_list_changed` hands over."""
        standard = spellings(all_fields(self.rules, cast(Kind, kind)).values())
        as_written = {standard.get(readers.key(key), readers.key(key)): key for key in toml_table}
        for key, value in values.items():
            written = as_written.get(standard.get(key, key), key)
            if value is not None:
                toml_table[written] = _on_one_line(value)
            elif written in toml_table:
                del toml_table[written]

    def with_list_changed(self, kind: str, index: int, key: str, change: Callable[[list[Any]], object]) -> "Draft":
        """`change` works in place on a list in one block: a section's ways, or an event's lines or effects."""

        def change_list(toml_table: MutableMapping[str, Any]) -> None:
            written = next((one for one in toml_table if readers.key(one) in (key, f"{key}s")), key)
            if not isinstance(items := toml_table.get(written, ""), list):
                toml_table.pop(written, None)
                toml_table[written] = _in_lines(items.splitlines() if isinstance(items, str) else [items.unwrap()])
            change(toml_table[written])
            if not toml_table[written]:
                del toml_table[written]

        return self._changed(kind, index, change_list)

    def _changed(self, kind: str, index: int, change: Callable[[MutableMapping[str, Any]], object]) -> "Draft":
        """The comments on a key outlive it."""
        import tomlkit  # Slow to import, and the start screen opens without it.

        place = self._places(kind)[index]
        document = tomlkit.parse(self.blocks[place].text + "\n")
        change(_toml_table_in(document, kind))
        text = _dumps(document)
        lost = Counter(comments_in(self.blocks[place].text)) - Counter(comments_in(text))
        return self._spliced(place, place + 1, Block(kind, "\n".join([text, *lost.elements()]).strip()))

    def added(self, kind: str, *toml_tables: Mapping[str, object]) -> "Draft":
        earlier = _TOML_TABLES[: _TOML_TABLES.index(kind) + 1]
        places = self._places(kind) or [p for p, other in enumerate(self.blocks) if other.kind in earlier] or [0]
        after = self._end_of(places[-1])
        return self._spliced(after, after, *(_new_block(kind, values) for values in toml_tables))

    def inserted(self, kind: str, index: int, values: Mapping[str, object]) -> "Draft":
        later = self._places(kind)[index:]
        return self._spliced(later[0], later[0], _new_block(kind, values)) if later else self.added(kind, values)

    def copied(self, kind: str, index: int) -> "Draft":
        place = self._places(kind)[index]
        return self._spliced(place, place, self.blocks[place])

    def removed(self, kind: str, index: int) -> "Draft":
        place = self._places(kind)[index]
        return self._spliced(place, self._end_of(place))

    def commented_out(self, kind: str, index: int) -> "Draft":
        """The block no longer counts, but the file still holds its text."""
        place = self._places(kind)[index]
        end = self._end_of(place)
        lines = Draft(self.blocks[place:end]).text.strip().split("\n")
        return self._spliced(place, end, Block("comment", "\n".join(f"# {line}".strip() for line in lines)))

    def swapped(self, kind: str, index: int, other: int) -> "Draft":
        blocks, places = list(self.blocks), self._places(kind)
        blocks[places[index]], blocks[places[other]] = blocks[places[other]], blocks[places[index]]
        return Draft(tuple(blocks))

    def titled(self, title: str) -> "Draft":
        """A blank title is not written at all."""
        return self.edited("scene", 0, {"title": title or None})

    def with_climbers(self, climbers: Iterable[Mapping[str, object]]) -> "Draft":
        """With these written out ahead of its own climbers, in place of any party file."""
        draft = self.edited("scene", 0, {"party": None})
        place = (self._places("climber") or [len(self.blocks)])[0]
        return draft._spliced(place, place, *(_new_block("climber", climber) for climber in climbers))

    def with_party_written_out(self, scene: Scene) -> "Draft":
        """With a copy of the climbers that it takes from a party file. `scene` is what this draft means."""
        borrowed = scene.climbers[: len(scene.climbers) - self.count("climber")]
        return self.with_climbers(party_of(self.rules, borrowed).members) if borrowed else self

    def without(self, kind: str) -> "Draft":
        return Draft(tuple(block for block in self.blocks if block.kind != kind))

    def _places(self, kind: str) -> list[int]:
        return [place for place, block in enumerate(self.blocks) if block.kind == kind]

    def _end_of(self, place: int) -> int:
        """Past a block and any under it, such as a hazard's effects."""
        inner = f"{self.blocks[place].kind}."
        later = range(place + 1, len(self.blocks))
        return next((other for other in later if not self.blocks[other].kind.startswith(inner)), len(self.blocks))

    def _spliced(self, start: int, end: int, *blocks: Block) -> "Draft":
        return Draft((*self.blocks[:start], *blocks, *self.blocks[end:]))


def _split(source: str) -> list[Block]:
    blocks, kind = [], "scene"
    lines: list[str] = []
    for line in source.split("\n"):
        header = _HEADER.match(line)
        # A line in a long string can look like a header, but then what is above it is not whole.
        if header and readers.word(header[1]) not in _KEYS_WITH_HEADERS and _is_whole(lines):
            start = len(lines)
            while start and _is_comment(lines, start - 1):
                start -= 1
            start = start or len(lines)  # Comments that open the file are about the file.
            blocks.append(Block(kind, "\n".join(lines[:start]).strip()))
            kind, lines = readers.word(header[1]).strip("\"'"), lines[start:]
            if kind in _TOML_TABLES[1:]:
                line = f"[[{kind}]]{line[header.end() :]}"
        lines.append(line)
    return [*blocks, Block(kind, "\n".join(lines).strip())]


def _is_comment(lines: list[str], at: int) -> bool:
    """The last line of a long string can start with # too."""
    may_close_string = '"""' in lines[at] or "'''" in lines[at]
    return lines[at].lstrip().startswith("#") and (not may_close_string or _is_whole(lines[:at]))


def _is_whole(lines: list[str]) -> bool:
    return unless_refused(parse_toml, "\n".join(lines)) is not None


def _toml_table_in(document: Any, kind: str) -> Any:
    if kind == "scene":
        return document
    (toml_table,) = document.values()
    return toml_table[0] if isinstance(toml_table, list) else toml_table


def _dumps(document: Mapping[str, object]) -> str:
    import tomlkit

    return tomlkit.dumps(document).strip()


def _new_block(kind: str, toml_table: Mapping[str, object]) -> Block:
    toml_table = {key: _on_one_line(value) for key, value in toml_table.items() if value is not None}
    return Block(kind, _dumps({kind: toml_table if kind == "house" else [toml_table]}))


def _on_one_line(value: object) -> object:
    """A TOML table, such as a creature's skills, is written inline."""
    import tomlkit

    if not isinstance(value, Mapping):
        return value
    inline = tomlkit.inline_table()
    inline.update(value)
    return inline


def _in_lines(items: Iterable[object]) -> Any:
    import tomlkit

    array = tomlkit.array().multiline(True)
    array.extend(items)
    return array
