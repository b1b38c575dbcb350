"""What the play screen says of itself: whether steps are being saved and shared, and who rolls the dice."""

from collections.abc import Mapping

from topout.controls.keymap import KeyHint
from topout.render.text import Row, Span
from topout.web.messages import Status
from topout_rules import Refusal
from topout_rules.fields.readers import printable


def header_flags(save_error: str, sharing: Row, table_dice: bool) -> Row:
    unsaved = [Span(" NOT SAVED ", "danger bold reverse")] if save_error else []
    dice = [Span("table dice", "info")] if table_dice else []
    return (*unsaved, *sharing, *dice)


def not_saved(error: str, keys: Mapping[str, str]) -> Refusal:
    return Refusal(f"Steps are not being saved. {error} Play on, and press {keys['save']} to save elsewhere.")


def save_hints(error: str, keys: Mapping[str, str]) -> tuple[KeyHint, ...]:
    return (KeyHint(keys["save"], "NOT SAVED: save elsewhere", "save"),) if error else ()


def who_rolls(table_dice: bool, keys: Mapping[str, str]) -> str:
    if not table_dice:
        return "The app rolls the dice."
    one, rest = keys["roll"], keys["roll_rest"]
    return f"Table dice: the app asks for players' rolls. {one} rolls one for them, and {rest} all the rest."


def sharing_flags(status: Status | None) -> tuple[Span, ...]:
    """For the header."""
    if status is None:
        return ()
    if status.error:
        return (Span(" NOT SHARING ", "danger bold reverse", tooltip=printable(status.error)),)
    return (Span(f"sharing, {status.viewers} watching", "info"),)


def resumed_words(lan: bool, share_key: str) -> str:
    return f"Sharing is on again, {'on the local network' if lan else 'on this computer'}. {share_key} changes that."
