"""Starting the app on a first page."""

import gc
import shutil
import sys
from collections.abc import Callable

from topout.draw.panes import Size
from topout.settings import load_settings
from topout.ui.desk import Desk
from topout.ui.page import Page
from topout_rules import Refusal


def launch(first_page: Callable[[Desk], Page]) -> None:
    if not sys.stdin.isatty():
        raise Refusal("This command needs a terminal. To play with no screen, use: topout run SCENE SCRIPT")
    gc.disable()  # Starting up makes many objects that last, and almost no garbage.
    desk = Desk(load_settings(), Size(*shutil.get_terminal_size()))
    desk.open(first_page(desk))
    from topout.ui.app import Topout

    app = Topout(desk)
    gc.freeze()
    gc.enable()
    try:
        app.run()
    finally:
        desk.quit()
    sys.exit(app.return_code)
