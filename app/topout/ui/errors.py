"""Going on after an unexpected error: keeping its traceback, and keeping Textual's widgets alive."""

import traceback
from collections.abc import Callable
from datetime import datetime
from functools import wraps
from typing import Any

from textual.message import Message
from textual.message_pump import MessagePump
from textual.strip import Strip
from textual.widget import Widget

from topout.storage import MEGABYTE, data_folder


class ErrorLog:
    """An error that comes again by the same lines is not written again, so one in every frame cannot fill the disk."""

    def __init__(self) -> None:
        self.errors: dict[object, BaseException] = {}
        self.whereabouts = ""
        """A sentence that says where the details are. It is empty until something has gone wrong."""

    def add(self, error: BaseException) -> None:
        lines = frozenset((frame.f_code, line) for frame, line in traceback.walk_tb(error.__traceback__))
        if lines in self.errors:
            return
        self.errors[lines], path = error, data_folder("errors.log")
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            is_full = path.exists() and path.stat().st_size > MEGABYTE
            with path.open("w" if is_full else "a", encoding="utf-8", errors="backslashreplace") as file:
                print(f"{datetime.now():%Y-%m-%d %H:%M:%S}", "".join(traceback.format_exception(error)), file=file)
            self.whereabouts = f"The details are in {path}"
        except OSError as failure:
            self.whereabouts = f"It was {error!r}. The details could not be written to {path}: {failure.strerror}."
        traceback.clear_frames(error.__traceback__)  # They may hold a save, and so its lock.


def _kept_going(dispatch: Callable[[Any, Message], Any]) -> Callable[[Any, Message], Any]:
    @wraps(dispatch)
    async def guarded(node: MessagePump, message: Message) -> None:
        try:
            await dispatch(node, message)
        except Exception as error:
            node.app._handle_exception(error)

    return guarded


def _or_else(draw: Callable[..., object], blank: Callable[..., object]) -> Callable[..., object]:
    @wraps(draw)
    def guarded(widget: Widget, *arguments: object) -> object:
        try:
            return draw(widget, *arguments)
        except Exception as error:
            widget.app._handle_exception(error)
            return blank(*arguments)

    return guarded


def keep_widgets_alive() -> None:
    """Textual hands most errors to the app, and goes on. These it does not, and it has no hook for its own widgets.

    An error in a message's handler would end that widget's loop, and one in drawing it would stop every frame.
    """
    if hasattr(Widget.render_lines, "__wrapped__"):
        return
    if dispatch := getattr(MessagePump, "_dispatch_message", None):
        setattr(MessagePump, dispatch.__name__, _kept_going(dispatch))
    blanks: dict[Callable[..., object], Callable[..., object]] = {
        Widget.render_lines: lambda crop: [Strip.blank(crop.width)] * crop.height,
        Widget.get_content_width: lambda *_: 1,
        Widget.get_content_height: lambda *_: 1,
    }
    for draw, blank in blanks.items():
        setattr(Widget, draw.__name__, _or_else(draw, blank))
