"""The players' page, playing the whole evening, as one file. It is the players' copy whoever asks for it."""

import re
from base64 import b64encode
from collections.abc import Iterator
from hashlib import sha256
from importlib.resources import files
from posixpath import dirname, join, normpath
from typing import BinaryIO

import msgspec

from topout.climb.playback import visible_steps
from topout.climb.players import PlayersScene
from topout.export import ExportRequest
from topout_rules import replace

_IMPORT = re.compile(r'^import (\{[^}]*\}) from "(.+)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:const|class|(?:async )?function) (\w+))", re.MULTILINE)
_LINKED_FILE = re.compile(r' *<(?:link|script) .*(?:href|src)="(.+?)".*\n')


def write(request: ExportRequest, out: BinaryIO) -> Iterator[float]:
    saves, parts, walls = request.save.evening(), _Parts(), list[list[int]]()
    hides_targets = request.save.current().state.hide_targets
    for done, save in enumerate(saves):
        now, steps, scenes = save.current().state, visible_steps(save, players=True), list[int]()
        now = replace(now, hide_targets=now.hide_targets or hides_targets)
        for place, number in enumerate(steps):
            scene = parts.number_of(msgspec.to_builtins(PlayersScene.at(save, save.step(number), now)))
            if [scene] != scenes[-1:]:  # Or the players could count the steps that showed them nothing.
                scenes.append(scene)
            yield (done + place / len(steps)) / len(saves)
        walls.append(scenes)
    out.write(_page(msgspec.json.encode({"parts": parts.listed, "walls": walls}).decode()).encode())
    yield 1.0


class _Parts:
    """Each value of some JSON, once however often it comes, so that a scene costs only what is new in it.

    A list is null and then the numbers of its items. An object is the number of its list of keys and then those of
    its values. page/replay/evening.js reads them.
    """

    def __init__(self) -> None:
        self.listed: list[object] = []
        self._numbers: dict[bytes, int] = {}

    def number_of(self, value: object) -> int:
        if (digest := sha256(msgspec.json.encode(value)).digest()) not in self._numbers:
            if isinstance(value, dict):
                value = [self.number_of(list(value)), *map(self.number_of, value.values())]
            elif isinstance(value, list | tuple):
                value = [None, *map(self.number_of, value)]
            self._numbers[digest] = len(self.listed)
            self.listed.append(value)
        return self._numbers[digest]


def _page(evening: str) -> str:
    """index.html, with what it links to put inside it, and a policy under which it can fetch nothing."""
    page, icon = _source("index.html"), b64encode(_source("icon.svg").encode()).decode()
    style = "".join(_source(name) for name in [*_LINKED_FILE.findall(page), "replay/replay.css"] if ".css" in name)
    scripts = (
        _source("too-old.js"),
        "".join(['"use strict";\nconst modules = {};\n', *_modules("replay/main.js", set())]),
    )
    policy = f"default-src 'none'; img-src data:; style-src {_hash(style)}; script-src {' '.join(map(_hash, scripts))}"
    head = f"""<meta http-equiv="Content-Security-Policy" content="{policy}; base-uri 'none'; form-action 'none'">
<link rel="icon" href="data:image/svg+xml;base64,{icon}">
<style>{style}</style>
"""
    data = evening.replace("<", "\\u003c")  # Only a "<" can end the element, or change how it is read.
    body = f"""<script type="application/json" id="evening">{data}</script>
<script>{scripts[0]}</script>
<script>{scripts[1]}</script>
"""
    return _LINKED_FILE.sub("", page).replace("</head>", f"{head}</head>").replace("</body>", f"{body}</body>")


def _modules(name: str, seen: set[str]) -> Iterator[str]:
    """A module after those that it imports, each as a function. A page that is opened from disk can import nothing."""
    seen.add(name)
    source = _source(name)
    paths = {written: normpath(join(dirname(name), written)) for _, written in _IMPORT.findall(source)}
    for path in paths.values():
        if path not in seen:
            yield from _modules(path, seen)
    body = _EXPORT.sub(r"\1", _IMPORT.sub(lambda found: f'const {found[1]} = modules["{paths[found[2]]}"];', source))
    exported = ", ".join(word for _, word in _EXPORT.findall(source))
    yield f'modules["{name}"] = (() => {{\n{body}return {{ {exported} }};\n}})();\n'


def _source(name: str) -> str:
    return files("topout").joinpath(f"web/page/{name}").read_text("utf-8")


def _hash(text: str) -> str:
    return f"'sha256-{b64encode(sha256(text.encode()).digest()).decode()}'"
