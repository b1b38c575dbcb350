"""One event being made or changed, a form at a time. Each form is one change to its scene, and one step to undo."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial

from msgspec import Struct

from topout.prepare.editor import Editor
from topout.prepare.events import writing
from topout.prepare.events.forms import (
    WHO,
    EffectKind,
    LineKind,
    cause_form,
    cause_keys,
    effect_form,
    effect_keys,
    effect_kinds,
    kind_of,
    line_kinds,
    named_by,
)
from topout.prepare.events.rows import Events, Item, rows_of
from topout.prepare.parts import FormSpec, FormStart, Revision, Values, Version, read_version, whole_form
from topout.render import ListRow
from topout.storage import Draft
from topout_rules import (
    DOWN,
    Cause,
    Event,
    Field,
    Named,
    Refusal,
    Scene,
    Table,
    all_fields,
    cause_of,
    fields_of,
    height_of,
    label_of,
    limits,
    listed,
    mentions_who,
    readers,
    replace,
    texts_of,
    unopened,
)


class Addition(Struct, frozen=True):
    """Something that an event can be made to do."""

    title: str
    aside: str
    form: Callable[[], FormSpec]
    needs_a_new_clock: bool = False


class EventEditor:
    def __init__(self, editor: Editor, place: int | None) -> None:
        """A new event, which has no `place`, joins the file once it has both a cause and something to do."""
        self.editor, self.is_new = editor, place is None
        self.place = len(editor.scene.events) if place is None else place
        self._cause: Values = {}
        self._last_read: tuple[object, Version] = (None, editor.version)
        """A new event's version, after what it was read from. Every row and form asks for it."""

    @property
    def now(self) -> Version:
        if self.is_new and self._last_read[0] != (source := (self.editor.version, self._cause)):
            self._last_read = source, self._with_cause(self._cause)
        return self._last_read[1] if self.is_new else self.editor.version

    @property
    def event(self) -> Event:
        return self.now.scene.events[self.place]

    @property
    def title(self) -> str:
        return label_of(self.event, self.place + 1)

    def rows(self) -> dict[Item, ListRow]:
        return rows_of(self.now, self.event)

    def cause_form(self, cause: Cause) -> FormSpec:
        def apply(answers: Values) -> None:
            if self.is_new:
                self._with_cause(keys := cause_keys(cause, answers))
                self._cause = keys
            else:
                draft = self._draft.edited("event", self.place, cause_keys(cause, answers))
                self._change_and_aim(draft, cause, self.event.lines)

        event = None if self.is_new else self.event
        return whole_form(cause_form(cause, self.editor.scene, event), apply, not event or cause_of(event) is not cause)

    def additions(self) -> list[Addition]:
        table = Table(unopened(self.editor.scene))
        harm = [Addition(one.title, one.aside, partial(self._effect_form, 0, one)) for one in effect_kinds(table.rules)]
        usual, others = (
            [Addition(one.title, one.aside, partial(self._line_form, one)) for one in kinds if one.applies(table)]
            for kinds in line_kinds(table.rules)
        )
        title = "Tick a new clock" if table.state.clocks else "Tick a clock"
        tick = Addition(title, "", partial(self._line_form, LineKind("tick", title)), needs_a_new_clock=True)
        return [
            Addition("Read text aloud", "once, before any roll", self._text_form),
            *harm[:-2],
            *([*usual, tick] if table.state.clocks else [tick, *usual]),
            *harm[-2:],
            Addition("Type a command", "any line of the command language", self.typed_form),
            *others,
        ]

    def form(self, item: Item) -> FormSpec:
        """For any row but the cause, which is picked first, and the one that adds."""
        if item.kind == "effect":
            return self._effect_form(item.index, None)
        if item.kind == "line":
            form = (kind := kind_of(self.now.reading_of(self.event.lines[item.index]))) and self._line_form(
                kind, item.index
            )
            return form if form and form.fields else self.typed_form(item)
        return self._text_form() if item.kind == "text" else self._keys_form("Its name", "name", "secret")

    def typed_form(self, item: Item | None = None) -> FormSpec:
        """It adds a line, unless the row is one."""
        index, hint = (
            item.index if item and item.kind == "line" else None,
            f"as on the : line of a climb; {WHO} is whoever it catches",
        )
        field = Field("line", "Command", readers.text(limits.LINE, required=True), hint)
        start = FormStart("Type a command", (field,), {"line": "" if index is None else self.event.lines[index]})
        return whole_form(start, lambda answers: self._put(self._draft, [str(answers["line"])], index), index is None)

    def remove(self, item: Item) -> None:
        draft, place, event = self._draft, self.place, self.event
        if item.kind in ("cause", "add"):
            raise Refusal("Only what happens can be removed here. The whole event is removed from the scene's list.")
        if item.kind != "name" and not event.name and sum(row.kind not in _FRAME for row in self.rows()) == 1:
            raise Refusal(
                "This is all that it does. Add something else first, or remove the event from the scene's list."
            )
        if item.kind == "line":
            self._change(writing.with_line(draft, place, item.index, None))
        elif item.kind == "effect":
            keys = list(all_fields(self.editor.rules, "effect"))
            self._change(writing.without_effect(draft, place, event, item.index, keys))
        else:
            self._change(draft.edited("event", place, {item.kind: None}))

    def move(self, item: Item, rows_down: int) -> Item:
        """Returns where it is now."""
        if item.kind != "line":
            raise Refusal("Only the numbered rows can be moved.")
        if not 0 <= (other := item.index + rows_down) < len(self.event.lines):
            return item
        draft = writing.with_line(self._draft, self.place, item.index, self.event.lines[other])
        self._change(writing.with_line(draft, self.place, other, self.event.lines[item.index]))
        return Item("line", other)

    @property
    def _draft(self) -> Draft:
        return self.editor.draft.added("event", self._cause) if self.is_new else self.editor.draft

    def _with_cause(self, cause: Values) -> Version:
        """A name lets an event be read that does nothing yet."""
        with self._without_its_place():
            return read_version(
                self.editor.draft.added("event", {**cause, "name": "New event"}), self.editor.version.folder
            )

    def _change(self, draft: Draft, notices: Sequence[str] = ()) -> None:
        with self._without_its_place():
            self.editor.change(Revision(draft, self.place, notices), Events())
        self.is_new = False

    @contextmanager
    def _without_its_place(self) -> Iterator[None]:
        """A fault in this event is in the form that the GM has open, so its place in the file is of no use."""
        try:
            yield
        except Refusal as refusal:
            raise (Refusal(refusal.reason) if refusal.table == ("event", self.place) else refusal) from None

    def _keys_form(self, title: str, *keys: str) -> FormSpec:
        fields = tuple(fields_of(self.editor.rules, "event")[key] for key in keys)

        def apply(changed: Values) -> None:
            self._change(self._draft.edited("event", self.place, {key: new or None for key, new in changed.items()}))

        return FormSpec(title, fields, texts_of(self.event, fields), apply)

    def _text_form(self) -> FormSpec:
        form = self._keys_form("Read text aloud", "text")
        return replace(form, fields=(replace(form.fields[0], read=readers.text(limits.TEXT, True)),), is_new=True)

    def _effect_form(self, index: int, kind: EffectKind | None) -> FormSpec:
        event = self.event
        start, effect = effect_form(self.editor.scene, event, event.effects[index], kind), event.effects[index]

        def apply(answers: Values) -> None:
            keys = effect_keys(self.editor.rules, effect, answers)
            self._change(writing.with_effect(self._draft, self.place, event, index, keys))

        return whole_form(start, apply, kind is not None)

    def _line_form(self, kind: LineKind, index: int | None = None) -> FormSpec:
        scene, event, old = (
            self.editor.scene,
            self.event,
            None if index is None else self.now.reading_of(self.event.lines[index]),
        )
        table, clock = Table(unopened(scene)), scene.clocks[-1].name if scene.clocks else ""
        likely: dict[Named, str] = {
            "section": str(_section_of(scene, event, kind) + 1),
            "way": event.way or "",
            "clock": clock,
        }

        def apply(answers: Values) -> None:
            lines = [f"{line} {old.comment if old else ''}".rstrip() for line in kind.lines(table, answers)]
            draft, changed = _with_foes_starting(
                self.editor.version, self._draft, named_by(table, answers.get("who")), kind.foe_starts
            )
            waits = f"{listed(changed)} will wait{', unseen,' if 'hidden' in kind.foe_starts else ''} until this event."
            self._put(draft, lines, index, [waits] if changed else [])

        return whole_form(kind.form(table, old.texts() if old else None, likely), apply, old is None)

    def _put(self, draft: Draft, lines: list[str], index: int | None, notices: Sequence[str] = ()) -> None:
        for line in lines:
            draft = writing.with_line(draft, self.place, index, line)
        self._change_and_aim(draft, cause_of(self.event), lines, notices)

    def _change_and_aim(self, draft: Draft, cause: Cause, lines: Sequence[str], notices: Sequence[str] = ()) -> None:
        """A line for whoever it catches needs somebody to be caught."""
        if not (self.event.is_aimed or cause.is_by_somebody) and any(map(mentions_who, lines)):
            draft = writing.with_effect(draft, self.place, self.event, 0, {"who": "everyone"})
            notices = [_NOW_FOR_EVERYONE, *notices]
        self._change(draft, notices)


_NOW_FOR_EVERYONE = (
    "Nobody sets this event off, so it is now for everyone: each numbered row runs once for each climber."
)
_FRAME = ("cause", "name", "add")
"""The rows that every event has."""


def _section_of(scene: Scene, event: Event, kind: LineKind) -> int:
    """The one that a new line most likely concerns. At a height, a ledge is the last one that was passed."""
    wall, height = scene.wall, event.when.height
    if height_of(event) is None or event.section is not None:
        return event.section or 0
    if "ledge" in kind.fixed:
        passed = [ledge for ledge in wall.ledges if abs(ledge - scene.start) <= abs(height - scene.start)]
        height = min(passed, key=lambda ledge: abs(ledge - event.when.height), default=height)
    return wall.index_at(height, DOWN)


def _with_foes_starting(now: Version, draft: Draft, names: list[str], start: Values) -> tuple[Draft, list[str]]:
    """With the names of those that had to change."""
    fields, changed = fields_of(now.rules, "foe"), []
    for index, foe in enumerate(now.scene.foes):
        if foe.name in names and any(fields[key].value_in(foe) != value for key, value in start.items()):
            draft = draft.edited("foe", index, start)
            changed.append(foe.name)
    return draft, changed
