"""Every page's action table, for checking remapped keys and for the manual."""

from topout.ui.actions import ActionTable
from topout.ui.editor.page import EditorPage
from topout.ui.forecast_page import ForecastPage
from topout.ui.play.page import PlayPage
from topout.ui.replay_page import ReplayPage
from topout.ui.start_page import StartPage

TABLES: dict[str, ActionTable] = {
    "The climb": PlayPage.actions,
    "The start screen": StartPage.actions,
    "The editor": EditorPage.actions,
    "The forecast": ForecastPage.actions,
    "A replay": ReplayPage.actions,
}


def action_ids() -> list[str]:
    return sorted({action.id for table in TABLES.values() for group in table.values() for action in group})
