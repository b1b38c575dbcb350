"""Every control of every screen. Keys, footers, help, the palette, the : line and the manual all come from here."""

from string import digits

from topout.controls.control import BACK, COMMON, IMPORT, LIST_MOVES, MOVES, QUIT, THEME, Control, ControlGroups
from topout_rules import KINDS, RULE_SETS, RuleSet, actions_of, default_rules, fields_for, replace

_CHECK_WORDS = (
    "save saving throw fireball lightning bolt breath weapon half damage skill stealth sneak hide perception "
    "look search trap acrobatics dexterity constitution strength wisdom reflex fortitude will"
)


def _playing(name: str, keys: str, about: str, footer: str = "", words: str = "") -> Control:
    return Control(name, keys, about, footer, "", words, f"prompt.{name}")


def _ruling(name: str, keys: str, about: str, footer: str = "", needs: str = "", words: str = "") -> Control:
    return Control(name, keys, about, footer, needs, words, f"prompt.ruling({name!r})")


PLAY: ControlGroups = {
    "Taking a turn": (
        _playing("next", "space", "The obvious next step, and on to the next roll, choice or news", "Next"),
        _playing("do", "enter tab", "What do they do? Each choice, with its cost and odds", "Do…"),
        _playing("undo", "u", "Undo", "Undo", words="oops mistake take back"),
        _playing("auto", "a", "Play the rest of the party's round, or of the foes'", "Whole round"),
        _playing("onward", "A", "Play on until something happens", "Fast-forward", words="skip fast forward onward"),
        _playing("reroll", "!", "Take the last step again with new dice", words="heroic inspiration hero point lucky"),
        _playing("redo", "U ctrl+r", "Redo"),
        _playing("restore", "B", "Restore the steps that were set aside after an undo"),
        _ruling("rope", "o", "Fix the rope, or take it away", "Rope", words="drop a rope lower a rope line"),
        _ruling("round", "n", "Close the round now"),
        Control("down", "down j", "Select the next climber or foe", runs="select_next(1)"),
        Control("up", "up k", "Select the previous climber or foe", runs="select_next(-1)"),
        Control("table_dice", "t", "Switch table dice on or off", runs="toggle('table_dice')"),
        Control("roll", "*", "With table dice, have the app make one player's roll", runs="prompt.next(True)"),
        Control(
            "roll_rest",
            "&",
            "With table dice, have the app make the rest of the step's or the round's rolls",
            runs="prompt.auto(True)",
        ),
    ),
    "What a creature can do": (),
    "Foes": (
        _ruling("foes", "F", "Add, move, hide or remove a foe", needs="foe", words="monster enemy archer wake"),
        _ruling("initiative", "I", "Enter everybody's initiative", words="turn order"),
    ),
    "The surface": (
        _ruling("steeper", "]", "Make the angle steeper"),
        _ruling("easier", "[", "Make the angle easier"),
        _ruling("holds", "g", "Switch between small and large holds", needs="holds"),
        _ruling("grip", "G", "Make the surface smooth, wet, slick or loose", needs="holds", words="rain ice grease"),
        _ruling("wall", "w", "Edit the wall, the title or the house rules", words="section ways"),
        _ruling("hazard", "z", "Force or skip a hazard", needs="hazard"),
        _ruling("defence", "D", "Change a defence of the wall", needs="defences"),
    ),
    "Overruling": (
        _ruling("edit", "i", "Edit any number or flag of the climber or foe", "Edit", words="hp exhaustion temp"),
        _ruling(
            "party",
            "p",
            "Add, rename, remove or recover climbers; save the party",
            "Party",
            words="short rest long rest",
        ),
        replace(IMPORT, keys="", footer=""),
        _ruling("earlier", "<", "Move the climber earlier in the order"),
        _ruling("later", ">", "Move the climber later in the order"),
        _ruling("hands", "h", "Free or fill the climber's hands"),
        _ruling("kit", "K", "Give or take a climber's kit", needs="climbing kit", words="climber's kit"),
        _ruling("clip", "O", "Clip the climber on or off the rope", words="rope unclip"),
        _ruling(
            "bonus",
            "b",
            "Give the next roll a bonus or a penalty",
            words="favour favor slight advantage disadvantage",
        ),
        _ruling(
            "condition",
            "C",
            "Put a condition on the climber or foe, or clear one",
            words="bless bane prone poisoned frightened grappled restrained stunned haste rage web entangle",
        ),
        _ruling("note", "N", "Write a note"),
        _ruling("call_check", "", "Call for a check or a save, of one or several", words=_CHECK_WORDS),
        _ruling("clocks", "", "Tick, add or change a clock", words="timer countdown alarm water fire"),
        _ruling("read_aloud", "", "Give the table something to read", words="say text narrate"),
        _ruling("finish", "Z", "End the scene now, whatever is still going on", words="flee surrender stop over"),
    ),
    "The log": (
        Control("filter", "l", "Filter the log: hazards and falls, one climber, all", "Filter", runs="log.next_filter"),
        Control(
            "details",
            ".",
            "Show or hide the dice behind each entry",
            words="rolls modifiers",
            runs="log.toggle_details",
        ),
        Control("recap", "Y", "Show the recap: the story so far", words="summary"),
        Control("expand", "v", "Give the log the whole screen, or not", runs="panels.toggle('log_only')"),
        Control("page_up", "pageup", "Scroll the log back", runs="log.turn_page(-1)"),
        Control("page_down", "pagedown", "Scroll the log forward", runs="log.turn_page(1)"),
        Control("first", "home", "Go to the start of the log", runs="log.go_to(False)"),
        Control("last", "end", "Go to the end of the log", runs="log.go_to(True)"),
    ),
    "The app": (
        Control("forecast", "%", "Forecast the rest of the climb", "Forecast"),
        Control(
            "pace",
            "M",
            "Apply the suggestion for a scene that drags, stalls or is deadly",
            words="slog",
            runs="advice.take",
        ),
        Control("share", "P", "Share the climb with the players' phones or a TV", words="browser page link qr"),
        Control("pause_phones", "=", "Pause the players' phones, or let them act again"),
        Control("seats", "", "See who is seated, or free a seat", words="players phones"),
        Control("export", "E", "Export a recap, a replay for the group or a picture"),
        Control("replay", "V", "Replay the climb so far"),
        Control("next_wall", "W", "Next wall: take this party to another scene"),
        Control("save", "S", "Save the climb elsewhere"),
        Control("menu", "m", "Go to the start screen"),
        _playing("command", ":", "Open the command line", "Command"),
        *COMMON,
    ),
}
"""The app's own. `play_controls` adds the actions of the rules."""


def play_controls(rules: RuleSet) -> ControlGroups:
    """A key goes to the app, else to a shared action, else to this game's. Another game's only says so."""
    listed = {control.id: control for group in PLAY.values() for control in group}
    taken = {"escape", *digits, *(key for control in listed.values() for key in control.keys.split())}
    own = actions_of(rules)
    kinds = {name: kind for game in RULE_SETS.values() for name, kind in actions_of(game).items()} | own
    keys = {}
    for name in sorted(kinds, key=lambda name: (name not in own, kinds[name] in rules.actions)):
        keys[name] = "" if kinds[name].key in taken else kinds[name].key
        taken.add(keys[name])
    added: dict[str, list[Control]] = {heading: [] for heading in PLAY}
    for name, kind in sorted(kinds.items(), key=lambda pair: pair[1].rank):
        heading = "Foes" if kind.taken_by == "foes" else "Taking a turn" if keys[name] else "What a creature can do"
        if name not in listed:
            row = Control(name, keys[name], kind.summary, kind.footer, name, kind.search_words, f"prompt.act({name!r})")
            added[heading].append(row)
    return {heading: (*group[:5], *added[heading], *group[5:]) for heading, group in PLAY.items()}


def features_of(rules: RuleSet) -> frozenset[str]:
    """What a game has, of all that a control may need: its kinds of thing, their fields, and its own actions."""
    keys = (name for kind in KINDS for field in fields_for(rules, kind, "scene") for name in (kind, field.key))
    return frozenset([*keys, *actions_of(rules), *(["climbing kit"] if rules.kit_key else [])])


START: ControlGroups = {
    "The start screen": (
        Control("choose", "enter space", "Play the scene, or continue the climb", "Play"),
        Control(
            "improvise",
            "i",
            "Play a wall at once: from a height and a target, or made up",
            "Improvise",
            words="improvise random quick generate book",
        ),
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
        Control("another_game", "G", "Choose another game, or make your own", words="rules system dice"),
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
        Control("add_hazard", "z", "Add a hazard", needs="hazard", runs="add('hazard')"),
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
