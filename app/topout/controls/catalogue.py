"""Every control of every screen. Keys, footers, help, the palette, the : line and the manual all come from here."""

from topout.controls.control import BACK, COMMON, IMPORT, LIST_MOVES, MOVES, QUIT, THEME, Control, ControlGroups
from topout.controls.play import play_controls
from topout_rules import default_rules

START: ControlGroups = {
    "The start screen": (
        Control("choose", "enter space", "Play the scene, or continue the climb", "Play"),
        Control("improvise", "i", "Improvise a wall, and play it at once", "Improvise", words="random quick generate"),
        Control("new", "n", "Make a new scene", "New"),
        Control("edit_scene", "e", "Edit the scene or the party", "Edit"),
        Control("party", "p", "Choose a saved party", "Party"),
        IMPORT,
        Control("forecast", "%", "Forecast the climb", "Forecast"),
        Control("replay", "V", "Replay the saved climb", "Replay"),
        Control("open", "o", "Open a scene file or a save", "Open file"),
        Control("new_party", "N", "Make a new party", "New party"),
        Control("next_game", "right g", "Choose the next game", words="rules system"),
        Control("previous_game", "left", "Choose the previous game", words="rules system", runs="next_game(-1)"),
        Control("search", "f ctrl+f", "Find a climb, a scene or a party", words="filter", runs="listing.search"),
        Control("rename", "r", "Rename it", runs="listing.rename"),
        Control("copy", "y", "Copy it", words="duplicate", runs="listing.copy"),
        Control("remove", "x delete", "Delete it", runs="listing.remove"),
        Control("undo", "u", "Bring back what was last deleted", words="restore", runs="listing.restore"),
        Control("back", "escape", "Stop finding, and show everything", runs="listing.show_all"),
        *LIST_MOVES,
        *COMMON,
    ),
}

EDITOR: ControlGroups = {
    "The editor": (
        Control("choose", "enter space", "Edit this row", "Edit"),
        Control("add_section", "s", "Add a section on top", "Section", runs="add('section')"),
        Control("add_climber", "c", "Add a climber", "Climber", runs="add('climber')"),
        Control("play", "p", "Play the scene", "Play"),
        Control("write", "w ctrl+s", "Save the scene", "Save"),
        Control("forecast", "%", "Forecast the climb", "Forecast"),
        Control("add_foe", "f", "Add a foe", "Foe", needs="foe"),
        Control("add_more", "a", "Add an event, a clock, ways, stages or a lead", "More", words="traverse skill"),
        Control("add_event", "e", "Add an event"),
        Control("add_pattern", "r", "Add a ready pattern", words="time limit water flood alarm stealth challenge"),
        IMPORT,
        Control("add_hazard", "z", "Add a hazard", needs="hazard"),
        Control("copy", "y", "Copy this row", "Copy"),
        Control("remove", "x delete", "Remove this row", "Remove"),
        Control("earlier", "< K", "Move this row up", runs="reorder(-1)"),
        Control("later", "> J", "Move this row down", runs="reorder(1)"),
        Control("undo", "u", "Undo", "Undo"),
        Control("redo", "U ctrl+r", "Redo"),
        Control("write_as", "W", "Save the scene under another name"),
        Control("use_party", "P", "Use a saved party"),
        Control("save_party", "S", "Save these climbers as a party"),
        *LIST_MOVES,
        Control("first", "home", "Go to the first row", runs="listing.go_to(False)"),
        Control("last", "end", "Go to the last row", runs="listing.go_to(True)"),
        BACK,
        *COMMON,
    ),
}

PARTY_EDITOR: ControlGroups = {
    "The party editor": (
        Control("choose", "enter space", "Edit this climber's row", "Edit"),
        Control("add_climber", "c", "Add a climber", "Climber"),
        Control("write", "w ctrl+s", "Save the party", "Save"),
        IMPORT,
        Control("edit", "i", "Edit this climber's wounds, conditions and the rest", "More"),
        Control("copy", "y", "Copy this climber", "Copy"),
        Control("remove", "x delete", "Remove this climber", "Remove"),
        Control("earlier", "< K", "Move this climber up", runs="reorder(-1)"),
        Control("later", "> J", "Move this climber down", runs="reorder(1)"),
        Control("undo", "u", "Undo", "Undo"),
        Control("redo", "U ctrl+r", "Redo"),
        *MOVES,
        BACK,
        *COMMON,
    ),
}

FORECAST: ControlGroups = {
    "The forecast": (
        Control("stop", "x", "Stop, and keep the figures so far", "Stop"),
        Control("more_runs", "+ =", "Run it again, ten times as often", "More runs"),
        Control("apply_first", "1", "Apply the first suggestion", runs="apply(0)"),
        Control("apply_second", "2", "Apply the second suggestion", runs="apply(1)"),
        Control("apply_third", "3", "Apply the third suggestion", runs="apply(2)"),
        *MOVES,
        BACK,
        *COMMON,
    ),
}

REPLAY: ControlGroups = {
    "The replay": (
        Control("pause", "space", "Play or pause", "Play/pause"),
        Control("step_on", "right l", "Step forward", "Step", runs="step(1)"),
        Control("next_round", "] down", "Jump to the next round", "Round", runs="jump('round', 1)"),
        Control("next_fall", "f", "Jump to the next fall", "Fall", runs="jump('fall', 1)"),
        Control("faster", "+ =", "Play faster", "Faster", runs="speed_up(1)"),
        Control("slower", "-", "Play slower", "Slower", runs="speed_up(-1)"),
        Control("step_back", "left h", "Step back", "Back", runs="step(-1)"),
        Control("last_round", "[ up", "Jump to the previous round", runs="jump('round', -1)"),
        Control("last_fall", "F", "Jump to the previous fall", runs="jump('fall', -1)"),
        Control("first", "home", "Go to the start", runs="go_to(False)"),
        Control("last", "end", "Go to the end", runs="go_to(True)"),
        Control("audience", "p", "Switch between the GM's view and the players'"),
        Control("back", "escape", "Leave the replay"),
        *COMMON,
    ),
}

WATCH: ControlGroups = {"The players' screen": (THEME, QUIT)}
DEMO: ControlGroups = {"The demo": (QUIT,)}


def controls_by_screen() -> dict[str, ControlGroups]:
    """With those of every game that is registered by now."""
    return {
        "The climb": play_controls(default_rules()),
        "The start screen": START,
        "The editor": EDITOR,
        "The party editor": PARTY_EDITOR,
        "The forecast": FORECAST,
        "A replay": REPLAY,
    }


def control_ids() -> list[str]:
    return sorted({one.id for groups in controls_by_screen().values() for group in groups.values() for one in group})
