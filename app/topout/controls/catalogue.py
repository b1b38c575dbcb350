"""Every action of every screen. Keys, footers, help, the palette, the : line and the manual all come from here."""

from collections.abc import Iterable, Mapping

from msgspec import Struct

from topout_rules import RuleSet
from topout_rules.core.registry import RULE_SETS
from topout_rules.engine.action import actions_of
from topout_rules.fields.catalogue import KINDS, fields_for


class Action(Struct, frozen=True):
    id: str
    """Its name in the settings. A screen carries it out in its method `action_<id>`."""
    keys: str
    """Separated by spaces. The first is the one shown. With none, a menu or the palette leads to it."""
    about: str
    footer: str = ""
    """Its word in the footer, if it has a place there."""
    needs: str = ""
    """The feature that a game must have for this action to apply: see `features_of`."""
    words: str = ""
    """More words by which the palette finds it."""

    def applies(self, features: frozenset[str]) -> bool:
        return not self.needs or self.needs in features


ActionTable = Mapping[str, tuple[Action, ...]]
"""Actions under the headings that help shows."""

THEME = Action("theme", "T", "Choose a theme")
PALETTE = Action("palette", "/ ctrl+p", "Search every action")
HELP = Action("help", "? f1", "Help and the rules", "Help")
QUIT = Action("quit", "q ctrl+q ctrl+c", "Quit", "Quit")
BACK = Action("back", "escape", "Go back", "Back")
COMMON = (THEME, PALETTE, HELP, QUIT)
MOVES = (
    Action("down", "down j", "Move down"),
    Action("up", "up k", "Move up"),
    Action("page_down", "pagedown", "Move a page down"),
    Action("page_up", "pageup", "Move a page up"),
)

_PLAY: ActionTable = {
    "Taking a turn": (
        Action("next", "space", "The obvious next step, for a climber, a foe or the round", "Next"),
        Action("do", "enter tab", "What do they do? Each choice, with its cost and odds", "Do…"),
        Action("auto", "a", "Play the rest of the party's round, or of the foes'", "All"),
        Action("onward", "A", "Play on until something happens", "Onward", words="skip fast forward"),
        Action("undo", "u", "Undo", "Undo"),
        Action("reroll", "!", "Take the last step again with new dice", words="heroic inspiration hero point lucky"),
        Action("redo", "U ctrl+r", "Redo"),
        Action("restore", "B", "Restore the steps that were set aside after an undo"),
        Action("rope", "o", "Fix the rope, or take it away", "Rope", words="drop a rope lower a rope line"),
        Action("round", "n", "Close the round now"),
        Action("down", "down j", "Select the next climber or foe"),
        Action("up", "up k", "Select the previous climber or foe"),
        Action("table_dice", "t", "Switch table dice on or off"),
        Action("roll", "*", "With table dice, have the app make one player's roll"),
        Action("roll_rest", "&", "With table dice, have the app make the rest of the step's or the round's rolls"),
    ),
    "What a creature can do": (),
    "Foes": (
        Action("foes", "F", "Add, move, hide or remove a foe", needs="foe", words="monster enemy archer"),
        Action("initiative", "I", "Enter everybody's initiative", words="turn order"),
    ),
    "The surface": (
        Action("steeper", "]", "Make the angle steeper"),
        Action("easier", "[", "Make the angle easier"),
        Action("holds", "g", "Switch between small and large holds", needs="holds"),
        Action("grip", "G", "Make the surface smooth, wet, slick or loose", needs="holds"),
        Action("wall", "w", "Edit the wall, the title or the house rules"),
        Action("hazard", "z", "Force or skip a hazard", needs="hazard"),
        Action("defence", "D", "Change a defence of the wall", needs="defences"),
    ),
    "Overruling": (
        Action("edit", "i", "Edit any number or flag of the climber or foe", "Edit"),
        Action("party", "p", "Add, rename, remove or recover climbers; save the party", "Party"),
        Action("earlier", "<", "Move the climber earlier in the order"),
        Action("later", ">", "Move the climber later in the order"),
        Action("hands", "h", "Free or fill the climber's hands"),
        Action("kit", "K", "Give or take a climber's kit", needs="climbing kit"),
        Action("clip", "O", "Clip the climber on or off the rope"),
        Action("bonus", "b", "Give the next roll a bonus or a penalty", words="favour slight advantage disadvantage"),
        Action("condition", "C", "Put a condition on the climber or foe, or clear one", words="bless"),
        Action("note", "N", "Write a note"),
    ),
    "The log": (
        Action("filter", "l", "Filter the log: hazards and falls, one climber, all", "Filter"),
        Action("details", ".", "Show or hide the dice behind each entry", words="rolls modifiers"),
        Action("recap", "Y", "Show the recap: the story so far", words="summary"),
        Action("expand", "v", "Give the log the whole screen, or not"),
        Action("page_up", "pageup", "Scroll the log back"),
        Action("page_down", "pagedown", "Scroll the log forward"),
        Action("first", "home", "Go to the start of the log"),
        Action("last", "end", "Go to the end of the log"),
    ),
    "The app": (
        Action("forecast", "%", "Forecast the rest of the climb", "Forecast"),
        Action("pace", "M", "Apply the suggestion for a scene that drags, stalls or is deadly", words="slog"),
        Action("share", "P", "Share the climb with the players' phones or a TV", words="browser web page link qr"),
        Action("export", "E", "Export a recap, a still or a recording"),
        Action("replay", "V", "Replay the climb so far"),
        Action("next_wall", "W", "Next wall: take this party to another scene"),
        Action("save", "S", "Save the climb elsewhere"),
        Action("menu", "m", "Go to the start screen"),
        Action("command", ":", "Open the command line", "Command"),
        *COMMON,
    ),
}


def play_table(games: Iterable[RuleSet]) -> ActionTable:
    """With a row for each of these games' actions that has none of its own."""
    listed = {action.id for group in _PLAY.values() for action in group}
    kinds = {name: kind for rules in games for name, kind in actions_of(rules).items() if name not in listed}
    added: dict[str, list[Action]] = {heading: [] for heading in _PLAY}
    for name, kind in sorted(kinds.items(), key=lambda pair: pair[1].rank):
        heading = "Foes" if kind.taken_by == "foes" else "Taking a turn" if kind.key else "What a creature can do"
        added[heading].append(Action(name, kind.key, kind.summary, kind.footer, name, kind.search_words))
    return {heading: (*group[:5], *added[heading], *group[5:]) for heading, group in _PLAY.items()}


PLAY = play_table(RULE_SETS.values())

START: ActionTable = {
    "The start screen": (
        Action("choose", "enter space", "Play the scene, or continue the climb", "Play"),
        Action("improvise", "i", "Improvise a wall, and play it at once", "Improvise", words="random quick generate"),
        Action("new", "n", "Make a new scene", "New"),
        Action("edit_scene", "e", "Edit the scene or the party", "Edit"),
        Action("party", "p", "Choose a saved party", "Party"),
        Action("forecast", "%", "Forecast the climb", "Forecast"),
        Action("replay", "V", "Replay the saved climb", "Replay"),
        Action("open", "o", "Open a scene file or a save", "Open file"),
        Action("new_party", "N", "Make a new party", "New party"),
        Action("next_game", "right g", "Choose the next game", words="rules system"),
        Action("previous_game", "left", "Choose the previous game", words="rules system"),
        Action("search", "f ctrl+f", "Find a climb, a scene or a party", words="filter"),
        Action("rename", "r", "Rename it"),
        Action("copy", "y", "Copy it", words="duplicate"),
        Action("remove", "x delete", "Delete it"),
        Action("undo", "u", "Bring back what was last deleted", words="restore"),
        Action("back", "escape", "Stop finding, and show everything"),
        *MOVES,
        *COMMON,
    ),
}

EDITOR: ActionTable = {
    "The editor": (
        Action("choose", "enter space", "Edit this row", "Edit"),
        Action("add_section", "s", "Add a section on top", "Section"),
        Action("add_climber", "c", "Add a climber", "Climber"),
        Action("play", "p", "Play the scene", "Play"),
        Action("write", "w ctrl+s", "Save the scene", "Save"),
        Action("forecast", "%", "Forecast the climb", "Forecast"),
        Action("add_foe", "f", "Add a foe", "Foe", needs="foe"),
        Action("add_hazard", "z", "Add a hazard", needs="hazard"),
        Action("copy", "y", "Copy this row", "Copy"),
        Action("remove", "x delete", "Remove this row", "Remove"),
        Action("earlier", "< K", "Move this row up"),
        Action("later", "> J", "Move this row down"),
        Action("undo", "u", "Undo", "Undo"),
        Action("redo", "U ctrl+r", "Redo"),
        Action("write_as", "W", "Save the scene under another name"),
        Action("use_party", "P", "Use a saved party"),
        Action("save_party", "S", "Save these climbers as a party"),
        *MOVES,
        BACK,
        *COMMON,
    ),
}

PARTY_EDITOR: ActionTable = {
    "The party editor": (
        Action("choose", "enter space", "Edit this climber's row", "Edit"),
        Action("add_climber", "c", "Add a climber", "Climber"),
        Action("write", "w ctrl+s", "Save the party", "Save"),
        Action("edit", "i", "Edit this climber's wounds, conditions and the rest", "More"),
        Action("copy", "y", "Copy this climber", "Copy"),
        Action("remove", "x delete", "Remove this climber", "Remove"),
        Action("earlier", "< K", "Move this climber up"),
        Action("later", "> J", "Move this climber down"),
        Action("undo", "u", "Undo", "Undo"),
        Action("redo", "U ctrl+r", "Redo"),
        *MOVES,
        BACK,
        *COMMON,
    ),
}

FORECAST: ActionTable = {
    "The forecast": (
        Action("stop", "x", "Stop, and keep the figures so far", "Stop"),
        Action("more_runs", "+ =", "Run it again, ten times as often", "More runs"),
        Action("apply_first", "1", "Apply the first suggestion"),
        Action("apply_second", "2", "Apply the second suggestion"),
        Action("apply_third", "3", "Apply the third suggestion"),
        *MOVES,
        BACK,
        *COMMON,
    ),
}

REPLAY: ActionTable = {
    "The replay": (
        Action("pause", "space", "Play or pause", "Play/pause"),
        Action("step_on", "right l", "Step forward", "Step"),
        Action("next_round", "] down", "Jump to the next round", "Round"),
        Action("next_fall", "f", "Jump to the next fall", "Fall"),
        Action("faster", "+ =", "Play faster", "Faster"),
        Action("slower", "-", "Play slower", "Slower"),
        Action("step_back", "left h", "Step back", "Back"),
        Action("last_round", "[ up", "Jump to the previous round"),
        Action("last_fall", "F", "Jump to the previous fall"),
        Action("first", "home", "Go to the start"),
        Action("last", "end", "Go to the end"),
        Action("audience", "p", "Switch between the GM's view and the players'"),
        Action("back", "escape", "Leave the replay"),
        *COMMON,
    ),
}

WATCH: ActionTable = {"The players' screen": (THEME, QUIT)}
DEMO: ActionTable = {"The demo": (QUIT,)}

TABLES: dict[str, ActionTable] = {
    "The climb": PLAY,
    "The start screen": START,
    "The editor": EDITOR,
    "The party editor": PARTY_EDITOR,
    "The forecast": FORECAST,
    "A replay": REPLAY,
}


def features_of(rules: RuleSet) -> frozenset[str]:
    """What a game has, of all that an action may need: its kinds of thing, their fields, and its own actions."""
    features = {name for kind in KINDS for field in fields_for(rules, kind, "scene") for name in (kind, field.key)}
    features |= set(actions_of(rules))
    if rules.kit_key:
        features.add("climbing kit")
    return frozenset(features)


def action_ids() -> list[str]:
    return sorted({action.id for table in TABLES.values() for group in table.values() for action in group})
