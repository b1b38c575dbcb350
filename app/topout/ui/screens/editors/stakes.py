"""Choices and stakes in the scene editor: their one menu, what its rows go on to ask, and an event's dialog."""

import asyncio
from collections.abc import Callable
from functools import partial

from textual import on
from textual.app import ComposeResult
from textual.binding import Binding
from textual.content import Content

from topout.choices import Choice, Then
from topout.controls import KeyHint
from topout.prepare.editor import SceneEditor, party_skill_form, skill_field
from topout.prepare.event_editor import EventEditor
from topout.prepare.events.patterns import PATTERNS, Pattern
from topout.prepare.events.rows import Clocks, Item
from topout.prepare.parts import FormSpec, Part, Revision
from topout.prepare.summaries import section_of
from topout.ui.dialogs import Dialog, Picker
from topout.ui.dialogs.form import Form
from topout.ui.input.ordered_input import BEFORE_MORE_INPUT
from topout.ui.screens.editors.base import EditingScreen
from topout.ui.widgets.headed_list import HeadedList
from topout_rules import CAUSES, Cause, ClockFills, Refusal, cause_of, limits

_Screen = EditingScreen[SceneEditor]


def ask_cause(screen: _Screen, event: EventEditor, then: Then = lambda: None) -> None:
    def ask_more(cause: Cause) -> None:
        _show_form(screen, partial(event.cause_form, cause), isinstance(cause, ClockFills) and not scene.clocks, then)

    scene, present = event.editor.scene, None if event.is_new else cause_of(event.event)
    causes = [cause for cause in CAUSES.values() if cause.suits(scene) or cause is present]
    choices = [Choice(cause.title, cause, cause.aside) for cause in causes]
    screen.ask(Picker("When does it happen?", choices, causes.index(present) if present else 0), ask_more)


def ask_what_happens(screen: _Screen, event: EventEditor, then: Then = lambda: None) -> None:
    picker = Picker("What happens?", [Choice(one.title, one, one.aside) for one in event.additions()])
    screen.ask(picker, lambda addition: _show_form(screen, addition.form, addition.needs_a_new_clock, then))


def _show_form(screen: _Screen, form: Callable[[], FormSpec], needs_a_clock: bool, then: Then) -> None:
    if needs_a_clock:
        screen.show_form(screen.editor.form(Part("clock", None)), lambda: screen.show_form(form(), then))
    else:
        screen.show_form(form(), then)


class EventDialog(Dialog[None]):
    """Each change is made at once, so Esc loses nothing."""

    BINDINGS = [
        Binding("enter,space", "submit", show=False),
        Binding("down,j,tab", "select(1)", show=False),
        Binding("up,k,shift+tab", "select(-1)", show=False),
        Binding("a", "add", show=False),
        Binding("x,delete", "remove", show=False),
        Binding("less_than_sign,K", "move(-1)", show=False),
        Binding("greater_than_sign,J", "move(1)", show=False),
        Binding("colon", "type", show=False),
        Binding("u", "undo", show=False),
    ]
    HINTS = (
        KeyHint("enter", "Edit", "submit"),
        KeyHint("a", "Add", "add"),
        KeyHint("x", "Remove", "remove"),
        KeyHint("<>", "Move"),
        KeyHint(":", "Type", "type"),
        KeyHint("u", "Undo", "undo"),
        KeyHint("esc", "Done", "cancel"),
    )

    def __init__(self, screen: _Screen, event: EventEditor, selected: Item | None = None) -> None:
        super().__init__(event.title)
        self._asker, self._event, self._first = screen, event, selected
        self._list: HeadedList[Item] = HeadedList()
        self._opened_at = event.editor.version
        """Undo goes back no further than that here, since an earlier change may be of another event."""

    @property
    def item(self) -> Item:
        return self._list.selected or Item("cause")

    def compose_body(self) -> ComposeResult:
        yield self._list

    def on_mount(self) -> None:
        self._show(with_notices=self._first is not None)
        self._list.select(self._first)
        self.watch(self._asker, "version", lambda: self._show(), init=False)

    def _show(self, with_notices: bool = True) -> None:
        self._list.rows = self._event.rows()
        self.query_one(".dialog").border_title = Content(self._event.title)
        self.show_note(" ".join(self._event.editor.notices) if with_notices else "")

    def action_select(self, rows_down: int) -> None:
        self._list.action_move(rows_down)

    @on(HeadedList.OptionSelected)
    def action_submit(self) -> None:
        if self.item.kind == "add":
            self.action_add()
        elif self.item.kind == "cause":
            ask_cause(self._asker, self._event)
        else:
            self._asker.show_form(self._event.form(self.item))

    def action_add(self) -> None:
        ask_what_happens(self._asker, self._event, partial(self._list.select, Item("add")))

    def action_type(self) -> None:
        self._asker.show_form(self._event.typed_form(self.item))

    def action_remove(self) -> None:
        self._event.remove(self.item)

    def action_move(self, rows_down: int) -> None:
        self._list.select(self._event.move(self.item, rows_down))

    def action_undo(self) -> None:
        if self._event.editor.version is self._opened_at:
            raise Refusal("Nothing has been changed here. Earlier changes are undone from the scene's list.")
        self._event.editor.undo()


class Stakes:
    def __init__(self, screen: _Screen) -> None:
        if not screen.editor.version.has_wall:
            raise Refusal("The wall needs a section first.")
        self.screen, self.editor = screen, screen.editor

    def show_menu(self) -> None:
        keys, lead = self.screen.keymap.labels, self.editor.scene.lead
        choices: list[Choice[Then]] = [
            Choice("Event", self.add_event, f"something that happens on a cue ({keys['add_event']})"),
            Choice("Ready pattern", self.add_pattern, f"time limit, water, alarm, challenge ({keys['add_pattern']})"),
            Choice("Clock", partial(self.screen.fill_in, Part("clock", None)), "it fills a tick at a time"),
            Choice("Ways", partial(self._in_a_section, self._add_way), "two or more routes up one section"),
            Choice("Stages", partial(self._in_a_section, self._set_stages), "so many checks, with any skill"),
            Choice(
                "Traverse",
                partial(self.screen.fill_in, Part("section", None), {"traverse": True}),
                "a section that runs sideways",
            ),
            Choice("Skill for the party", self._ask_skill, "such as Stealth: everybody's number"),
            *(
                []
                if lead
                else [Choice("Leader with a rope", self._add_lead, "the best climber goes first, and fixes it")]
            ),
        ]
        self.screen.menu("Add what?", choices)

    def add_event(self) -> None:
        if len(self.editor.scene.events) >= limits.EVENTS:
            raise Refusal(f"The scene already has {limits.EVENTS} events, which is the limit.")
        screen, event = self.screen, EventEditor(self.editor, None)
        ask_cause(
            screen,
            event,
            lambda: ask_what_happens(screen, event, lambda: screen.ask(EventDialog(screen, event, Item("add")))),
        )

    def edit_event(self, place: int) -> None:
        self.screen.ask(EventDialog(self.screen, EventEditor(self.editor, place)))

    def add_pattern(self) -> None:
        def add(pattern: Pattern, section: int = 0) -> None:
            self.screen.say("Fitting it to the party…")
            self.screen.run_worker(self._fit_and_add(pattern, section), group=BEFORE_MORE_INPUT)

        self.editor.finished()  # A pattern is fitted to the party.
        self.screen.ask(
            Picker("Add which pattern?", [Choice(one.title, one, one.aside) for one in PATTERNS]),
            lambda pattern: self._in_a_section(partial(add, pattern)) if pattern.is_for_a_section else add(pattern),
        )

    async def _fit_and_add(self, pattern: Pattern, section: int) -> None:
        """Its forecast runs in a thread, so the screen goes on drawing. Later keys wait, so the scene cannot change."""
        self.editor.change(await asyncio.to_thread(pattern.add, self.editor.version, section), Clocks())
        clock = self.screen.part
        self.screen.select(Part("event", len(self.editor.scene.events) - 1))  # So that all of it comes into view.
        self.screen.select(clock)

    def _in_a_section(self, then: Callable[[int], object]) -> None:
        """The selected one comes highlighted."""
        scene, selected = self.editor.scene, self.editor.section_at(self.screen.part)
        from_the_top = list(reversed(range(len(scene.wall.sections))))
        if len(from_the_top) == 1:
            then(0)
            return
        choices = [
            Choice(scene.wall.label(index), partial(then, index), section_of(scene, index)) for index in from_the_top
        ]
        self.screen.menu("In which section?", choices, 0 if selected is None else from_the_top.index(selected))

    def _add_way(self, section: int) -> None:
        """One way is no choice, so a second is asked for at once."""

        def ask_for_a_second() -> None:
            if len(self.editor.scene.wall.sections[section].ways) == 1:
                self._add_way(section)

        if len(self.editor.scene.wall.sections[section].ways) >= limits.WAYS:
            raise Refusal(f"A section can have at most {limits.WAYS} ways.")
        self.screen.show_form(self.editor.form(Part("way", None), {"section": section}), ask_for_a_second)

    def _set_stages(self, section: int) -> None:
        self.screen.select(Part("section", section))
        self.screen.show_form(self.editor.stages_form(section))

    def _ask_skill(self) -> None:
        field = skill_field(self.editor.finished())
        self.screen.ask(
            Form("Which skill?", [field], {"skill": "stealth"}, lambda typed: field.read(typed["skill"]), ["skill"]),
            lambda skill: self.screen.show_form(party_skill_form(self.editor, skill)),
        )

    def _add_lead(self) -> None:
        notice = "The best climber goes first, and fixes a rope at each ledge. The first row has it, as Lead."
        self.editor.change(Revision(self.editor.draft.edited("scene", 0, {"lead": True}), notices=[notice]))
