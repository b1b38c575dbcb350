"""All the tuning of Python's garbage collector."""

import gc


def while_starting() -> None:
    """A launch makes many objects that last, and almost no garbage. Looking through them would be a tenth of it."""
    gc.set_threshold(300_000)


def while_playing() -> None:
    """What is here by now lasts. The rest is collected often and briefly, which halves the longest pause in a key."""
    gc.freeze()
    gc.set_threshold(2_000)
