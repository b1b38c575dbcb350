"""Type-ahead: each key or click waits until the one before has had all its effects."""

import asyncio
from collections.abc import Callable
from contextlib import nullcontext, suppress
from functools import partial

from textual import events
from textual.app import App
from textual.dom import DOMNode
from textual.message_pump import MessagePump
from textual.worker import WorkerError

from topout.ui.input.keyboard import standard_key
from topout.ui.input.stopping import Stop

BEFORE_MORE_INPUT = "before more input"
"""The group of a worker that finishes a key's work. Frames are drawn meanwhile, but later keys wait."""

_NEED_A_LAYOUT = ("pageup", "pagedown")
_SECONDS_FOR_A_FRAME = 3.0
"""After an error in drawing, the frame that a key waits for may never come."""


class OrderedApp(App[None], inherit_bindings=False):
    """Textual sends a key to whatever has the focus when it arrives, though the key before may yet move the focus."""

    def __init__(self) -> None:
        super().__init__()
        self._typed_ahead: asyncio.Queue[events.Event | Stop | Callable[[], None]] = asyncio.Queue()

    def on_mount(self) -> None:
        self.run_worker(self._deliver_in_order(), group="input")

    async def on_event(self, event: events.Event) -> None:
        if not isinstance(event, events.InputEvent | events.Paste) or event.is_forwarded:
            await super().on_event(event)
        elif pressed := standard_key(event) if isinstance(event, events.Key) else event:
            self._typed_ahead.put_nowait(pressed)

    def on_stop(self, stop: Stop) -> None:
        """The keys that are waiting are dropped. The one in hand ends first, so that no screen is left half built."""
        while not self._typed_ahead.empty():
            self._typed_ahead.get_nowait()
            self._typed_ahead.task_done()
        self._typed_ahead.put_nowait(stop)

    def call_between_keys(self, callback: Callable[[], None]) -> None:
        """It takes its turn like a key, so that it never comes between a key and that key's effects."""
        self._typed_ahead.put_nowait(callback)

    async def deliver(self, event: events.Event) -> None:
        """Hand one event to Textual, now that its turn has come."""
        await super().on_event(event)

    async def caught_up(self) -> None:
        """Wait until all input so far has had its effects."""
        await _after(self)
        await self._typed_ahead.join()
        await self._settle()

    async def _deliver_in_order(self) -> None:
        await self._settle()
        self._show_frame()
        while True:
            event = await self._typed_ahead.get()
            if isinstance(event, Stop):
                await self._settle()
                self.exit(return_code=event.return_code)
                return
            try:
                await self._take_turn(event)
            except Exception as error:  # Or no key would ever be answered again.
                self._handle_exception(error)
            self._typed_ahead.task_done()

    async def _take_turn(self, event: events.Event | Callable[[], None]) -> None:
        if isinstance(event, events.Key) and event.key in _NEED_A_LAYOUT and self.screen_stack:
            await _after(self.screen, a_frame=True)
        # All that a key changes goes into one frame. A burst is left to show its progress.
        with self.batch_update() if (is_alone := self._typed_ahead.empty()) else nullcontext():
            self.call_later(partial(self.deliver, event) if isinstance(event, events.Event) else event)
            await self._settle()
        if is_alone:
            self._show_frame()
        for worker in [worker for worker in self.workers if worker.group == BEFORE_MORE_INPUT]:
            with suppress(WorkerError):
                await worker.wait()
            await self._settle()

    def _show_frame(self) -> None:
        """At once. A screen that has just opened would wait a sixtieth of a second for its timer's first tick."""
        if self.screen_stack:
            self.screen.post_message(events.Callback(self.screen._on_timer_update))

    async def _settle(self) -> None:
        """Wait until no message is on its way, and the focus has stopped moving."""
        while self.screen_stack:
            screen, focused = self.screen, self.focused
            for node in (self, *self._with_messages(), screen, self):
                await _after(node)
            if self.screen_stack[-1:] == [screen] and self.focused is focused and not self._with_messages():
                return

    def _with_messages(self) -> list[DOMNode]:
        nodes: list[DOMNode] = [self, *self.screen_stack]
        if self.screen_stack:
            nodes += self.screen.walk_children()
        return [node for node in nodes if node.message_queue_size and node.is_running]


class _Done(asyncio.Future[None]):
    def finish(self) -> None:
        """Textual inspects each callback. It remembers the result for a method, but not for what `call_later` makes."""
        self.set_result(None)


async def _after(node: MessagePump, a_frame: bool = False) -> None:
    """Wait until it has taken the messages that it has now, and perhaps drawn them."""
    done, patience = _Done(), _SECONDS_FOR_A_FRAME if a_frame else None
    if node.call_after_refresh(done.finish) if a_frame else node.post_message(events.Callback(done.finish)):
        gone = [] if isinstance(node, App) else [node.task]  # A closing node never answers.
        await asyncio.wait([done, *gone], timeout=patience, return_when=asyncio.FIRST_COMPLETED)
