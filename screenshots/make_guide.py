"""Remake the guide's pictures by following its steps in the real app. Usage: python screenshots/make_guide.py"""

import asyncio
import os
import sys
import tempfile
from contextlib import chdir
from pathlib import Path

import resvg_py
from make import rows_of

from topout.export.as_svg import svg
from topout.ui.screens.start.screen import StartScreen

HERE = Path(__file__).resolve().parent
sys.path.append(str(HERE.parent / "tests"))
from support.folders import folder_variables  # noqa: E402
from support.guide import follow_guide  # noqa: E402
from support.pilot import running  # noqa: E402


async def take_pictures():
    async with running(StartScreen, (110, 32)) as gm:
        async for name in follow_guide(gm):
            (HERE / name).write_bytes(bytes(resvg_py.svg_to_bytes(svg_string=svg(rows_of(gm), "dark"))))


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder, chdir(folder):
        os.environ |= folder_variables(Path(folder)) | {"COLORTERM": "truecolor"}
        asyncio.run(take_pictures())
