"""Short ways to make a save, and to read all of one."""

from contextlib import closing
from pathlib import Path

from support.games import scene
from topout.climb.session import Session
from topout.storage.files import data_folder, make_folder
from topout.storage.save import Save


def play_lines(session, *lines):
    for line in lines:
        session.do(line)
    return session


def saved(*lines, path="climb.topout", **keys):
    with closing(Session.begin(scene(**keys), 1, Path(path))) as session:
        play_lines(session, *lines)
    return Path(path)


def history(save):
    """Where play stands, and every step that undo and redo can reach."""
    return save.current().number, [save.step(number) for number in range(save.last_step + 1)]


def history_in(path):
    with closing(Save.open(path)) as save:
        return history(save)


def block_the_saves_folder():
    """No new save can be made there until the file that this returns is removed."""
    in_the_way = make_folder(data_folder()) / "saves"
    in_the_way.touch()
    return in_the_way


def assert_holds(now, then):
    """Keys may have been added, at any depth, but nothing else has changed."""
    if isinstance(then, dict):
        for key in then:
            assert_holds(now[key], then[key])
    elif isinstance(then, list):
        for pair in zip(now, then, strict=True):
            assert_holds(*pair)
    else:
        assert now == then
