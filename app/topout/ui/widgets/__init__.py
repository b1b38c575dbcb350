"""Widgets that screens and dialogs are made of."""

from topout.ui.widgets.climb import ClimbPanels as ClimbPanels, WallWidget as WallWidget, arrange as arrange
from topout.ui.widgets.fields import (
    Completer as Completer,
    TextField as TextField,
    complete_path as complete_path,
    files_starting as files_starting,
)
from topout.ui.widgets.log import HazardLog as HazardLog
from topout.ui.widgets.rows import (
    BoxContent as BoxContent,
    KeyHints as KeyHints,
    MessageLine as MessageLine,
    PanelWidget as PanelWidget,
    QuestionBox as QuestionBox,
    RowsWidget as RowsWidget,
    TitleBar as TitleBar,
    game_rows as game_rows,
    games_in_view as games_in_view,
)
