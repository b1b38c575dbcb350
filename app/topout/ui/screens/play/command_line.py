"""The : line. It takes the command language and the name of any control, and completes both."""

import re
from functools import partial

from topout.choices import shared_start
from topout.climb.intents import TypedLine
from topout.controls.keymap import KeyHint, Keymap
from topout.render.text import Row, Span, clip
from topout.ui.screens.play.requests import CANCEL, ENTER, PromptQuestion, Request, Situation
from topout.ui.widgets.fields import Completer, TextField
from topout_rules import Refusal
from topout_rules.fields.catalogue import KINDS, fields_of
from topout_rules.language.verbs import APP_VERBS, is_a_verb, verbs_of
from topout_rules.language.words import quote, split, verb_of
from topout_rules.names import fold

_WHOLE_WORDS = re.compile(r'(?:\s*(?:"[^"]*"|[^\s"]\S*)\s+)*+\s*')
_ABBREVIATIONS = {"q": "quit"}


class CommandQuestion(PromptQuestion):
    hints = (
        KeyHint("enter", "Run", ENTER),
        KeyHint("tab", "Complete", "prompt.press('tab')"),
        KeyHint("↑↓", "History"),
        CANCEL,
    )
    label = ":"

    def __init__(self, now: Situation, keymap: Keymap, history: list[str]) -> None:
        self._now, self._keymap, self._history = now, keymap, history
        self._lines_back = 0
        self.suggester = Completer(partial(_completed, now))

    def guide(self, text: str, width: int) -> Row:
        return clip([Span(_guide(self._now, text), "muted")], width)

    def answer(self, text: str) -> Request:
        if text and self._history[-1:] != [text]:
            self._history.append(text)
        return _read_line(self._now, self._keymap, text)

    def handle(self, key: str, character: str, field: TextField) -> bool | str:
        if key == "enter" or (key == "backspace" and not field.value):
            return field.value
        if key == "tab":
            field.complete_to(_completed(self._now, field.value))
        elif key in ("up", "down"):
            self._lines_back = max(0, min(len(self._history), self._lines_back + (1 if key == "up" else -1)))
            field.complete_to(self._history[-self._lines_back] if self._lines_back else "")
        return key in ("tab", "up", "down")


def _read_line(now: Situation, keymap: Keymap, line: str) -> Request:
    verb, rest = verb_of(line)
    verb = _ABBREVIATIONS.get(verb, verb)
    if verb in now.keys and not (is_a_verb(verb) or verb == "reroll"):
        if verb in APP_VERBS:
            return f"{verb}({rest!r})"
        if split(rest):
            raise Refusal(f"Write {verb} alone.")
        return keymap.controls[verb].action
    return TypedLine(line, now.selected) if verb else None


def _guide(now: Situation, line: str) -> str:
    """What the word being typed could become, or else how the command is written."""
    head, candidates = _candidates(now, line)
    verb = verbs_of(now.table.rules).get(verb_of(head)[0])
    if verb and not (candidates and len(head) < len(line)):
        return f"{verb.usage}   {verb.summary}"
    return "  ".join(candidates)


def _completed(now: Situation, line: str) -> str:
    head, candidates = _candidates(now, line)
    if len(candidates) == 1:
        bare = re.fullmatch(r"[^\W\d]+", candidates[0])
        return f"{head}{bare[0] if bare else quote(candidates[0])} "
    shared = shared_start(candidates)
    longer = f'{head}"{shared}' if " " in shared else head + shared
    return longer if len(longer) > len(line) else line


def _candidates(now: Situation, line: str) -> tuple[str, list[str]]:
    """The line before its last word, and what that word could become."""
    found = _WHOLE_WORDS.match(line)
    head = found[0] if found else ""
    start = fold(line[len(head) :].lstrip('"'))
    return head, [word for word in dict.fromkeys(_words_after(now, head)) if fold(word).startswith(start)]


def _words_after(now: Situation, head: str) -> list[str]:
    table, verb = now.table, verb_of(head)[0]
    verbs = verbs_of(table.rules)
    if not verb:  # So that "cli" is climb, and not also climb_speed.
        return [word for word in (*verbs, *now.keys) if word.partition("_")[0] not in verbs or "_" not in word]
    if verb in ("round", "hazard"):
        return [hazard.name for hazard in table.state.hazards] + (["none"] if verb == "round" else [])
    if verb == "defence":
        return [*table.rules.defences, "on", "off"]
    names = [climber.name for climber in table.climbers] + [foe.name for foe in table.foes]
    if verb in ("set", "add") and len(words := head.lower().split()) > 1:
        is_foe = words[1].strip('"') in {fold(foe.name).split()[0] for foe in table.foes}
        kind = words[1] if words[1] in KINDS else "foe" if is_foe else "climber"
        return [*names, *fields_of(table.rules, kind)]
    keywords = re.findall(r"\b[a-z]{2,}\b", verbs[verb].usage)[1:] if verb in verbs else []
    return [*names, *keywords]
