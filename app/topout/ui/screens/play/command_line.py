"""The : line. It takes the command language and the name of any control, and completes both."""

import re
from functools import partial

from topout.choices import shared_start
from topout.climb import TypedLine
from topout.controls import KeyHint, Keymap
from topout.render import Row, Span, clip
from topout.ui.screens.play.requests import CANCEL, ENTER, NOTHING, PromptQuestion, Request, RunAction, Situation
from topout.ui.widgets import Completer, TextField
from topout_rules import APP_VERBS, Refusal, Verb, fold, is_a_verb, quote, split, verb_of, verbs_of, what_follows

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
            return RunAction(f"{verb}({rest!r})")
        if split(rest):
            raise Refusal(f"Write {verb} alone.")
        return RunAction(keymap.controls[verb].action)
    return TypedLine(line, now.selected) if verb else NOTHING


def _guide(now: Situation, line: str) -> str:
    """What the word being typed could become, or else how the command is written."""
    head, forms, candidates = _candidates(now, line)
    if not forms or (candidates and len(head) < len(line)):
        return "  ".join(candidates)
    kinds = "|".join(form.usage.split()[1] for form in forms if forms[1:])
    return f"{forms[0].word} {kinds} …" if kinds else f"{forms[0].usage}   {forms[0].summary}"


def _completed(now: Situation, line: str) -> str:
    head, _, candidates = _candidates(now, line)
    if len(candidates) == 1:
        bare = re.fullmatch(r"[^\W\d]+", candidates[0])
        return f"{head}{bare[0] if bare else quote(candidates[0])} "
    shared = shared_start(candidates)
    longer = f'{head}"{shared}' if " " in shared else head + shared
    return longer if len(longer) > len(line) else line


def _candidates(now: Situation, line: str) -> tuple[str, list[Verb], list[str]]:
    """The line before its last word, the verbs that it could be, and what that word could become."""
    head = found[0] if (found := _WHOLE_WORDS.match(line)) else ""
    forms, words = what_follows(now.table, head, now.selected) if head.strip() else ([], _first_words(now))
    start = fold(line[len(head) :].lstrip('"'))
    return head, forms, [word for word in dict.fromkeys(words) if fold(word).startswith(start)]


def _first_words(now: Situation) -> list[str]:
    """So that "cli" is climb, and not also climb_speed."""
    verbs = dict.fromkeys(verb.word for verb in verbs_of(now.table.rules).values())
    return [word for word in (*verbs, *now.keys) if word.partition("_")[0] not in verbs or "_" not in word]
