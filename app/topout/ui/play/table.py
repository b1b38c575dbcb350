"""Every action of the climb. Keys, footer, help, palette, the : line and the manual all come from this table."""

from functools import partial

from topout.ui.actions import Action, ActionTable
from topout.ui.common import COMMON
from topout.ui.play import edits, files, rulings, surface, turns
from topout.ui.play.command_line import CommandLine

# fmt: off
ACTIONS: ActionTable = {
    "Taking a turn": (
        Action("next", "space", "The obvious next step: climb, or close the round", turns.next_step, "Next"),
        Action("auto", "a", "Roll the rest of the party's round", turns.roll_the_rest, "All"),
        Action("struck", "s", "Strike the climber for some damage", turns.struck, "Struck"),
        Action("undo", "u", "Undo", partial(turns.travel, steps=-1), "Undo"),
        Action("redo", "U ctrl+r", "Redo", partial(turns.travel, steps=1)),
        Action("rest", "r", "Rest", turns.rolled("rest"), "Rest", needs="recovery"),
        Action("end", "e", "End the turn", turns.rolled("end"), "End turn"),
        Action("climb", "c", "Climb toward the goal, whatever the risk", partial(turns.climb, toward_goal=True)),
        Action("retreat", "d", "Climb away from the goal", partial(turns.climb, toward_goal=False)),
        Action("rescue", "R", "Rescue somebody", turns.rescue),
        Action("rope", "o", "Fix the rope, or take it away", rulings.rope, "Rope"),
        Action("round", "n", "Close the round now", turns.rolled("round")),
        Action("down", "down j", "Select the next climber", lambda page: page.select(1)),
        Action("up", "up k", "Select the previous climber", lambda page: page.select(-1)),
        Action("table_dice", "t", "Switch table dice on or off", rulings.table_dice),
    ),
    "Foes": (
        Action("attack", "f", "A foe attacks the climber", turns.attack, "Foe", needs="foe"),
        Action("counter", "x", "A foe Counterattacks, before the climb", turns.counter, needs="foe"),
        Action("foes", "F", "Add, move, hide or remove a foe", edits.foes, needs="foe"),
    ),
    "The surface": (
        Action("steeper", "] right", "Make the angle steeper", partial(surface.tilt, step=1)),
        Action("easier", "[ left", "Make the angle easier", partial(surface.tilt, step=-1)),
        Action("holds", "g", "Switch between small and large holds", surface.switch_holds, needs="grip"),
        Action("grip", "G", "Make the surface smooth, wet, slick or loose", surface.choose_condition, needs="grip"),
        Action("wall", "w", "Edit the wall, the title or the house rules", edits.wall),
        Action("hazard", "z", "Force or skip a hazard", rulings.hazard, needs="hazard"),
        Action("defence", "D", "Change a defence of the wall", rulings.defence, needs="defences"),
    ),
    "Overruling": (
        Action("edit", "i", "Edit any number or flag of the climber", edits.edit_climber, "Edit"),
        Action("party", "p", "Add, rename, remove or recover climbers; save the party", edits.party, "Party"),
        Action("earlier", "<", "Move the climber earlier in the order", partial(edits.reorder, step=-1)),
        Action("later", ">", "Move the climber later in the order", partial(edits.reorder, step=1)),
        Action("heal", "H", "Heal the climber", rulings.heal),
        Action("letgo", "L", "Let go and fall", turns.rolled("letgo")),
        Action("hands", "h", "Free or fill the climber's hands", partial(rulings.switch, flag="hands_free")),
        Action("kit", "K", "Give or take a climber's kit", partial(rulings.switch, flag="kit"), needs="kit"),
        Action("clip", "O", "Clip the climber on or off the rope", partial(rulings.switch, flag="uses_rope")),
        Action("bonus", "b", "Give the next roll a bonus, favour or slight", rulings.bonus),
        Action("condition", "C", "Put a condition on the climber, or clear one", rulings.condition),
        Action("note", "N", "Write a note", rulings.note),
    ),
    "The log": (
        Action("filter", "l", "Filter the log: hazards and falls, one climber, all",
               lambda page: page.log.next_filter(page.climber), "Filter"),
        Action("expand", "v", "Give the log the whole screen, or not", lambda page: page.log.expand()),
        Action("page_up", "pageup", "Scroll the log back", lambda page: page.scroll_log(-1)),
        Action("page_down", "pagedown", "Scroll the log forward", lambda page: page.scroll_log(1)),
        Action("first", "home", "Go to the start of the log", lambda page: page.rewind_log()),
        Action("last", "end", "Go to the end of the log", lambda page: page.log.follow()),
    ),
    "The app": (
        Action("forecast", "%", "Forecast the rest of the climb", files.forecast, "Forecast"),
        Action("export", "E", "Export a recap, a still or a recording", files.export, given=files.export),
        Action("replay", "V", "Replay the climb so far", files.replay),
        Action("next_wall", "W", "Next wall: take this party to another scene", files.next_wall),
        Action("save", "S", "Save the climb elsewhere", files.save_elsewhere, given=files.save_elsewhere),
        Action("menu", "m", "Go to the start screen", files.menu),
        Action("command", ":", "Open the command line", CommandLine, "Command"),
        *COMMON,
    ),
}
