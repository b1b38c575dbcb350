"""Plays docs/guide.md as a reader would.

In its numbered steps, a key in bold is pressed and text in backticks is typed. Words in curly quotes must then be
on the screen.
"""

import re
from pathlib import Path

GUIDE = Path(__file__).parents[2] / "docs" / "guide.md"
STEP = re.compile(r"^\d+\. .*\n(?:(?:   .*)?\n)*", re.MULTILINE)
PART = re.compile(r"\*\*(.+?)\*\*(?: (twice|three times|four times))?|`(.+?)`|“(.+?)”|!\[.*?\]\(.*?([\w-]+\.png)\)")
KEYS = {"→": "<right>", "↓": "<down>", "Tab": "<tab>", "Enter": "<enter>", "Esc": "<escape>", "Space": " "}
TIMES = {"": 1, "twice": 2, "three times": 3, "four times": 4}


async def follow_guide(gm):
    """From the start screen. Yields the name of each picture when the screen is as it should show it."""
    steps = " ".join("".join(STEP.findall(GUIDE.read_text("utf-8"))).split())
    for key, times, typed, words, picture in PART.findall(steps):
        if picture:
            yield picture
        elif words:
            try:
                await gm.until(lambda words=words: words in gm.text)
            except TimeoutError:
                raise AssertionError(f"The guide promises “{words}”, but the screen is:\n{gm.text}") from None
        else:
            await gm.type(typed or KEYS.get(key, key) * TIMES[times])
