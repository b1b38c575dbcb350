"""`topout check`, for a scene or a game's file."""

import sys
from pathlib import Path

from topout.cli.group import print_lines
from topout.prepare.summaries import summary
from topout.storage import game_in, read_text, refusals_about
from topout_rules import Scene
from topout_rules.game_files import Mistakes, review, try_out
from topout_rules.proving import faults_in


def check_scene(scene: Scene) -> None:
    if scene.game:
        try_out(scene)
    print_lines(summary(scene))


def check_game(path: Path) -> None:
    text = read_text(path)
    with refusals_about(path):
        try:
            game = game_in(path, text)
            lines = review(game)
            mistakes = faults_in(game)
        except Mistakes as found:
            mistakes = found.each
    if mistakes:
        print_lines((f"Error: {path}: {mistake}" for mistake in mistakes), to_stderr=True)
        sys.exit(1)
    print_lines(lines)
