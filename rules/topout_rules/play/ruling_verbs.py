"""Reading the verbs with which the GM overrules the game, or changes the scene."""

from topout_rules import limits
from topout_rules.core.fields import Kind, Values
from topout_rules.core.table import Command
from topout_rules.fields import conditions, readers
from topout_rules.fields.catalogue import fields_of
from topout_rules.fields.creatures import with_sheet_skills_apart
from topout_rules.language.line import Line
from topout_rules.language.verbs import verb
from topout_rules.language.words import verbatim
from topout_rules.names import fold, matches
from topout_rules.play.clocks import EditClock, RemoveClock, clock_named, read_new_clock
from topout_rules.play.roster import AddClimber, AddFoe, Edit, MoveClimber, Remove
from topout_rules.play.rulings import EditHouse, EditScene, Note, Recover, SetDefence, condition_command
from topout_rules.play.wall_edits import AddSection, EditSection, MoveSection, RemoveSection
from topout_rules.play.way_edits import RemoveWay, read_new_way, read_way, read_way_edit
from topout_rules.refusal import Refusal, shown

_ADDABLE: tuple[Kind, ...] = ("climber", "foe", "section", "way", "clock")


@verb("recover NAME|all", "Clear damage, exertion and penalties")
def read_recover(line: Line) -> Command:
    return Recover(None if line.keyword("all") else line.climber())


@verb("bonus [NAME] +N|+DICE|favour|slight", "Help or hinder the next roll")
def read_bonus(line: Line) -> Command:
    unnamed = len(line.words) == 1 and line.words[0].keyword in (*conditions.EDGES, "none")
    amount = line.rest() if unnamed else ""
    who = line.actor(foes_too=True)
    return Edit(who, {"bonus": conditions.bonus(amount or f"{line.take('The bonus').text} {line.rest()}")})


@verb("condition NAME LABEL [+N|+DICE] [favour|slight] [N rounds]", "Put a named condition on a climber or a foe")
def read_condition(line: Line) -> Command:
    return condition_command(line.table, line.creature(), line.rest())


@verb("clear NAME [LABEL]", "Take off one condition, or all")
def read_clear(line: Line) -> Command:
    who = line.creature()
    held = line.table[who].conditions
    if line.words:
        names = list({fold(one.name): one.name for one in held}.values())
        name = fold(names[line.named(names, "condition")])
        return Edit(who, {"conditions": tuple(one for one in held if fold(one.name) != name)})
    return Edit(who, {"conditions": ()})


@verb("defence DEFENCE on|off", "Change a defence of the wall", applies=lambda rules: rules.defences)
def read_defence(line: Line) -> Command:
    rules = line.table.rules
    if not rules.defences:
        raise Refusal(f"A wall has no defences under the {rules.name} rules.")
    return SetDefence(
        readers.choice(tuple(rules.defences))(line.take("The defence").text), readers.flag(line.rest() or "on")
    )


@verb("set NAME|section N|way WAY|clock NAME|scene|house KEY VALUE…", "Set any keys of a scene file")
def read_set(line: Line) -> Command:
    table, kind = line.table, _kind(line, "scene", "house")

    def settings(thing: object) -> Values:
        if not line.words:
            raise line.misuse("There is nothing to set.")
        return line.settings(kind, thing)

    if kind == "scene":
        return EditScene(settings(table.state))
    if kind == "house":
        return EditHouse(settings(table.house))
    if kind == "clock":
        clock = clock_named(line)
        return EditClock(clock.id, settings(clock))
    if kind == "section":
        index = line.section()
        return EditSection(index, settings(table.wall.sections[index]))
    if kind == "way":
        return read_way_edit(line, settings)
    who = _creature(line, kind)
    return Edit(who, with_sheet_skills_apart(table.rules, kind, settings(table[who])))


@verb("rename NAME|section N|way WAY|clock NAME NEW", "Rename a creature, a section, a way or a clock")
def read_rename(line: Line) -> Command:
    kind = _kind(line)
    if kind == "way":
        return read_way_edit(line, lambda rock: {"name": readers.text(required=True)(line.rest())})
    if kind == "clock":
        return EditClock(clock_named(line).id, {"name": readers.text(required=True)(line.rest())})
    which = line.section() if kind == "section" else _creature(line, kind)
    values: Values = {"name": readers.text(required=True)(line.rest())}
    return EditSection(which, values) if kind == "section" else Edit(which, values)


@verb(
    "add climber NAME|foe NAME|section [at N]|way WAY on N|clock NAME KEY VALUE…",
    "Add a creature, a section, a way or a clock",
)
def read_add(line: Line) -> Command:
    kind = line.keyword(*_ADDABLE) or "climber"
    if kind == "clock":
        return read_new_clock(line)
    if kind == "section":
        at = line.place(len(line.table.wall.sections) + 1) if line.keyword("at") else None
        values = line.settings(kind)
        if "length" not in values:
            raise Refusal("A section needs a length, as in: add section length 8 angle 75")
        return AddSection(values, at)
    if kind == "way":
        return read_new_way(line)
    if kind == "foe":
        line.table.rules.require_foes()
    values = {"name": readers.text(required=True)(line.take("The name").text), **line.settings(kind)}
    return AddFoe(values) if kind == "foe" else AddClimber(values)


@verb("remove NAME|section N|way WAY|clock NAME", "Remove a creature, a section, a way or a clock")
def read_remove(line: Line) -> Command:
    kind = _kind(line)
    if kind == "way":
        return RemoveWay(*read_way(line))
    if kind == "clock":
        return RemoveClock(clock_named(line).id)
    return RemoveSection(line.section()) if kind == "section" else Remove(_creature(line, kind))


@verb("move NAME PLACE|FOE HEIGHT|section N PLACE", "Reorder the party or the wall, or move a foe")
def read_move(line: Line) -> Command:
    table, kind = line.table, _kind(line)
    if kind == "way":
        raise Refusal("A way cannot be moved. Remove it, and add it where you want it.")
    which = line.section() if kind == "section" else _creature(line, kind)
    line.keyword("to")
    if kind == "section":
        return MoveSection(which, line.place(len(table.wall.sections), which))
    if kind == "foe":
        field = fields_of(table.rules, "foe")["height"]
        return Edit(which, {"height": line.change(field, line.measure("The height"), table[which])})
    return MoveClimber(which, line.place(len(table.climber_ids), table.climber_ids.index(which)))


@verb("note TEXT", "Write a note that only the GM sees")
def read_note(line: Line) -> Command:
    return Note(readers.text(limits.TEXT, required=True)(verbatim(line.as_typed())))


def _creature(line: Line, kind: Kind) -> int:
    return line.foe() if kind == "foe" else line.climber()


def _kind(line: Line, *others: Kind) -> Kind:
    """What a line is about: its keyword says, or else whoever answers to the name."""
    named = {fold(one.name) for one in line.table.creatures.values()} & {"clock", "way"}
    if kind := line.keyword(*(kind for kind in _ADDABLE if kind not in named), *others):
        return kind
    climbers = [climber.name for climber in line.table.climbers]
    names = climbers + [foe.name for foe in line.table.foes]
    line.gather(names)
    typed = line.words[0].text if line.words else ""
    kinds: set[Kind] = {"climber" if index < len(climbers) else "foe" for index in matches(typed, names)}
    if len(kinds) > 1:
        raise Refusal(f'{shown(typed)} fits both a climber and a foe. Type more, or put "climber" or "foe" before it.')
    return next(iter(kinds), "climber")
