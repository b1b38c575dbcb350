"""Reading the verbs with which the GM overrules the game, or changes the scene."""

from topout_rules.core.fields import Values
from topout_rules.core.table import Command
from topout_rules.fields import conditions, readers
from topout_rules.fields.catalogue import fields_of
from topout_rules.fields.key_values import read_change
from topout_rules.language.line import Line
from topout_rules.names import matches
from topout_rules.play.roster import AddClimber, AddFoe, Edit, MoveClimber, Remove
from topout_rules.play.rulings import EditHouse, EditScene, Heal, SetDefence
from topout_rules.play.wall_edits import AddSection, EditSection, MoveSection, RemoveSection
from topout_rules.refusal import Refusal, shown


def read_heal(line: Line) -> Command:
    return Heal(line.actor(foes_too=True), line.amount("The amount") if line.words else None)


def read_bonus(line: Line) -> Command:
    unnamed = len(line.words) == 1 and line.words[0].keyword in (*conditions.EDGES, "none")
    amount = line.rest() if unnamed else ""
    who = line.actor(foes_too=True)
    return Edit(who, {"bonus": conditions.bonus(amount or f"{line.take('The bonus').text} {line.rest()}")})


def read_clear(line: Line) -> Command:
    who = line.creature()
    held = list(line.table[who].conditions)
    if line.words:
        del held[line.named([condition.name for condition in held], "condition")]
        return Edit(who, {"conditions": tuple(held)})
    return Edit(who, {"conditions": ()})


def read_defence(line: Line) -> Command:
    rules = line.table.rules
    if not rules.defences:
        raise Refusal(f"A wall has no defences under the {rules.name} rules.")
    return SetDefence(
        readers.choice(tuple(rules.defences))(line.take("The defence").text), readers.flag(line.rest() or "on")
    )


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
    if kind == "section":
        index = line.section()
        return EditSection(index, settings(table.wall.sections[index]))
    who = _creature(line, kind)
    return Edit(who, settings(table[who]))


def read_rename(line: Line) -> Command:
    kind = _kind(line)
    which = line.section() if kind == "section" else _creature(line, kind)
    values: Values = {"name": readers.text(required=True)(line.rest())}
    return EditSection(which, values) if kind == "section" else Edit(which, values)


def read_add(line: Line) -> Command:
    kind = line.keyword("climber", "foe", "section") or "climber"
    if kind == "section":
        at = line.place(len(line.table.wall.sections) + 1) if line.keyword("at") else None
        values = line.settings(kind)
        if "length" not in values:
            raise Refusal("A section needs a length, as in: add section length 8 angle 75")
        return AddSection(values, at)
    if kind == "foe":
        line.table.rules.require_foes()
    values = {"name": readers.text(required=True)(line.take("The name").text), **line.settings(kind)}
    return AddFoe(values) if kind == "foe" else AddClimber(values)


def read_remove(line: Line) -> Command:
    kind = _kind(line)
    return RemoveSection(line.section()) if kind == "section" else Remove(_creature(line, kind))


def read_move(line: Line) -> Command:
    table, kind = line.table, _kind(line)
    which = line.section() if kind == "section" else _creature(line, kind)
    line.keyword("to")
    if kind == "section":
        return MoveSection(which, line.place(len(table.wall.sections), which))
    if kind == "foe":
        field = fields_of(table.rules, "foe")["height"]
        return Edit(which, {"height": read_change(field, line.measure("The height"), table[which])})
    return MoveClimber(which, line.place(len(table.climber_ids), table.climber_ids.index(which)))


def _creature(line: Line, kind: str) -> int:
    return line.foe() if kind == "foe" else line.climber()


def _kind(line: Line, *others: str) -> str:
    """What a line is about: its keyword says, or else whoever answers to the name."""
    if kind := line.keyword("climber", "foe", "section", *others):
        return kind
    climbers = [climber.name for climber in line.table.climbers]
    names = climbers + [foe.name for foe in line.table.foes]
    line.gather(names)
    typed = line.words[0].text if line.words else ""
    kinds = {"climber" if index < len(climbers) else "foe" for index in matches(typed, names)}
    if len(kinds) > 1:
        raise Refusal(f'{shown(typed)} fits both a climber and a foe. Type more, or put "climber" or "foe" before it.')
    return next(iter(kinds), "climber")
