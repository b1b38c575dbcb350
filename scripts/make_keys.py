"""Writes the tables of keys in docs/keys.md from the controls: python scripts/make_keys.py"""

import re
from collections.abc import Iterable
from pathlib import Path

from topout.controls.catalogue import controls_by_screen
from topout.controls.control import COMMON, Control, Keymap
from topout_rules.core.rule_set import default_rules
from topout_rules.engine.action import actions_of

PAGE = Path(__file__).parents[1] / "docs" / "keys.md"
MARKED_TABLE = re.compile(r"(<!-- Made by scripts/make_keys\.py: (.+?) -->\n)(?:\|.*\n)*")


def tables() -> dict[str, str]:
    """By the heading that help gives each group of controls. Those of every screen are listed only once."""
    found = {"Every screen": _table(COMMON, Keymap({"": COMMON}, {}))}
    for groups in controls_by_screen().values():
        for heading, group in groups.items():
            found[heading] = _table((control for control in group if control not in COMMON), Keymap(groups, {}))
    return found


def _table(controls: Iterable[Control], keymap: Keymap) -> str:
    rows = (f"| {_keys(control, keymap)} | `{control.id}` | {control.about} |\n" for control in controls)
    return "| Key | Action | Does |\n|---|---|---|\n" + "".join(rows)


def _keys(control: Control, keymap: Keymap) -> str:
    if names := keymap.names[control.id]:
        return " ".join(f"`{name}`" for name in names)
    action = actions_of(default_rules()).get(control.id)
    return f"`enter`, then `{action.letter}`" if action and action.letter else "none"


def up_to_date(page: str) -> str:
    made = tables()
    if unmarked := set(made) - {heading for _, heading in MARKED_TABLE.findall(page)}:
        raise SystemExit(f"{PAGE.name} has no place marked for: {', '.join(sorted(unmarked))}")
    return MARKED_TABLE.sub(lambda found: found[1] + made[found[2]], page)


if __name__ == "__main__":
    PAGE.write_text(up_to_date(PAGE.read_text("utf-8")), "utf-8", newline="\n")
