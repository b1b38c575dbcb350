"""What every full screen has: keys from its controls, a message line, a footer, the palette and help."""

import os
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, ClassVar, Protocol

from textual import events, getters
from textual.app import ComposeResult
from textual.binding import Binding, BindingType
from textual.dom import DOMNode
from textual.screen import Screen

from topout.choices import Choice, T, Then
from topout.controls import Control, ControlGroups, KeyHint, Keymap, LastResort, Topic
from topout.render import Span
from topout.render.panels import remedy
from topout.settings import remember
from topout.themes import THEMES
from topout.ui.base_app import NO_KEY, SCREEN_HANDLERS, BaseApp
from topout.ui.dialogs import Dialog, Palette, Picker, refusal_sentence
from topout.ui.input.keyboard import key_name
from topout.ui.widgets import KeyHints, MessageLine
from topout_rules import Refusal, choice

if TYPE_CHECKING:
    from topout.prepare.parts import FormSpec


class TakesImports(Protocol):
    def take_paste(self, event: events.Paste) -> bool: ...
    def choose_files(self) -> None: ...


def bindings(groups: ControlGroups) -> list[BindingType]:
    """A control with no key still has a binding, so that the settings can give it one."""
    return [
        Binding(",".join(map(key_name, control.keys.split())) or NO_KEY, control.action, control.about, id=control.id)
        for group in groups.values()
        for control in group
    ]


class BaseScreen(Screen[None], inherit_bindings=False):
    """A subclass gives its `controls`, and has the action that each one names.

    An action that cannot be done raises `Refusal`, which the app has this screen show.
    """

    CONTROLS: ClassVar[ControlGroups]
    AUTO_FOCUS = ""
    features: frozenset[str] = frozenset()
    """Those of the game in hand, which some controls need."""
    app = getters.app(BaseApp)
    _resized, _resumed, _compositor_refresh = SCREEN_HANDLERS

    def __init_subclass__(cls, controls: ControlGroups | None = None, **options: Any) -> None:
        if controls:
            cls.CONTROLS, cls.BINDINGS = controls, bindings(controls)
        super().__init_subclass__(**options)

    def __init__(self, keymap: Keymap | None = None) -> None:
        super().__init__()
        self.keymap = keymap or Keymap(self.CONTROLS, self.app.settings.keys)
        self.message_line = MessageLine()
        self.footer = KeyHints()
        self.namespaces: dict[str, DOMNode] = {}
        """The widgets that have actions of their own, such as "log" for "log.next_filter"."""

    def compose_body(self) -> ComposeResult:
        return ()

    def compose(self) -> ComposeResult:
        yield from self.compose_body()
        yield self.message_line
        yield self.footer

    def on_mount(self) -> None:
        self.footer.hints = self.hints()
        if complaints := self.app.settings.complaints:
            self.refuse(Refusal(f"Some settings were skipped. {' '.join(complaints)}"))
            complaints.clear()

    def applies(self, control: Control) -> bool:
        return control.applies(self.features)

    def why_not(self, control: Control) -> str:
        return f'"{control.about}" has no part in these rules.'

    def hints(self) -> tuple[KeyHint, ...]:
        return self.keymap.hints(self.features)

    def keys_for(self, control: Control) -> list[str]:
        """The ways to call it, as they are shown."""
        return self.keymap.names[control.id] or [self.keymap.labels[control.id]]

    def why_not_now(self, control: Control) -> str:
        """For the palette, if a screen can tell beforehand."""
        return ""

    def more_to_find(self) -> tuple[Sequence[Control], LastResort | None]:
        """What the palette's search finds besides the controls, and what it offers for any words at all."""
        return (), None

    def help_pages(self) -> dict[str, str | list[Topic]]:
        """By title, each in Markdown or as terms and their meanings. The credits follow them."""
        return {"Keys": self.key_topics()}

    def key_topics(self) -> list[Topic]:
        return [
            (heading, [(" ".join(self.keys_for(control)), control.about) for control in group if self.applies(control)])
            for heading, group in self.keymap.groups.items()
        ]

    def before_leaving(self, then: Then) -> None:
        """A screen with unsaved work asks first."""
        then()

    def say(self, text: str) -> None:
        self.message_line.notice = (Span(text, "info"),)

    def refuse(self, refusal: Refusal) -> None:
        reason = Span(refusal_sentence(refusal), "danger bold")
        self.message_line.notice = (reason, *remedy(refusal.remedy, self.keymap.labels))

    def ask(self, dialog: Dialog[T], then: Callable[[T], object] | None = None) -> None:
        """Show a dialog. `then` takes its answer once it has closed, and may open another."""

        def answered(answer: T | None) -> None:
            if then and answer is not None:
                then(answer)

        self.app.push_screen(dialog, answered)

    def menu(self, title: str, choices: Iterable[Choice[Any]], highlighted: int = 0, about: str = "") -> None:
        """Each choice's value is what to call."""
        self.ask(Picker(title, choices, highlighted, about), lambda then: then())

    def show_form(self, spec: "FormSpec", then: Then = lambda: None, folds: bool = True) -> None:
        """`then` follows unless it is cancelled or changes nothing. One with nothing to ask is applied at once."""
        from topout.ui.dialogs.form import Form  # The app starts without forms.

        if spec.fields:
            self.ask(Form(spec.title, spec.fields, spec.texts, spec.submit, spec.required, folds), lambda _: then())
        else:
            spec.apply({})
            then()

    def confirm(self, question: str, yes: str, no: str, then: Then) -> None:
        """The safe answer comes first, so that a stray Enter does no harm."""
        self.menu(question, [Choice(no, lambda: None), Choice(yes, then)])

    def unless_taken(self, path: Path, write: Callable[[bool], object]) -> None:
        """Call `write(overwrite)`, asking first if that would replace a file."""
        if os.path.lexists(path):
            self.confirm(f"{path.name} is already there", "Replace it", "Keep the old file", partial(write, True))
        else:
            write(False)

    def leave(self, then: Then) -> None:
        """Do something that closes every screen, after each has asked about any work that would be lost."""
        for screen in self.app.screen_stack:
            if isinstance(screen, BaseScreen):
                then = partial(screen.before_leaving, then)
        then()

    def remember_choice(self, key: str, value: object) -> None:
        """A setting that follows what the GM does, such as "rules" or "party"."""
        if getattr(self.app.settings, key) != value:
            setattr(self.app.settings, key, value)
            try:
                remember(key, value)
            except Refusal as refusal:
                self.refuse(Refusal(f"That holds until you quit, but could not be remembered. {refusal}"))

    def check_action(self, action: str, parameters: tuple[object, ...]) -> bool:
        """A key that cannot work says why."""
        if (control := self.keymap.controls.get(action)) and not self.applies(control):
            self.refuse(Refusal(self.why_not(control)))
            return False
        return True

    async def action_take_hint(self, control_id: str) -> None:
        """A hint that is clicked knows its control only by name."""
        await self.run_action(self.keymap.controls[control_id].action)

    def action_theme(self, name: str = "") -> None:
        names = list(THEMES)
        if name:
            self.remember_choice("theme", choice(names)(name))
            self.app.use_theme(self.app.settings.theme)
        else:
            choices = (Choice(theme, theme) for theme in names)
            self.ask(Picker("Theme", choices, names.index(self.app.settings.theme)), self.action_theme)

    def action_palette(self) -> None:
        controls = [one for one in self.keymap.controls.values() if self.applies(one) and one.id != "palette"]
        entries = {one: (self.keys_for(one)[0], self.why_not_now(one)) for one in controls}
        self.ask(Palette(entries, *self.more_to_find()), lambda one: self.call_later(self.run_action, one.action))

    def action_help(self) -> None:
        from topout.ui.dialogs.help import HelpScreen, credits_page  # Markdown is slow to import.

        self.ask(HelpScreen(self.help_pages() | {"Credits": credits_page()}))

    def action_quit(self) -> None:
        try:
            self.leave(self.app.exit)
        except Exception:  # Or an error that lasts would keep the GM here.
            self.confirm("Topout could not check that all is saved", "Quit anyway", "Stay", self.app.exit)
            raise

    def action_back(self) -> None:
        is_first = not any(isinstance(screen, BaseScreen) for screen in self.app.screen_stack[:-1])
        self.before_leaving(self.app.exit if is_first else self.dismiss)

    def importer(self) -> TakesImports:
        """Only a screen with the "import" control has one."""
        raise NotImplementedError

    def action_import(self) -> None:
        self.importer().choose_files()

    def take_paste(self, event: events.Paste) -> bool:
        """The app offers every paste while this is the top full screen. False leaves it to whatever has the focus."""
        return "import" in self.keymap.controls and self.importer().take_paste(event)

    def on_paste(self) -> None:
        raise Refusal("Pasted text is never run as keys. Open a field or the command line first.")
