"""A creature's conditions in a few words."""

from collections.abc import Iterator

from topout_rules.core.creatures import Creature
from topout_rules.core.game_parts import Cell, Tone
from topout_rules.core.table import Table
from topout_rules.engine.edit_words import condition_effect, condition_name
from topout_rules.fields.catalogue import fields_of


def conditions_of(table: Table, creature: Creature) -> Iterator[Cell]:
    """Each with what it does as its tip. Counts on the sheet, such as exhaustion, are among them."""
    rules, known = table.rules, table.rules.conditions
    for condition in () if creature.dead else creature.conditions:
        rule = known and known.rule_for(condition.name)
        tone: Tone = "danger" if rule and rule.forbids else "warn" if rule else "info"
        effect = "" if creature.foe and table.state.for_players else condition_effect(rules, condition)
        yield Cell(condition_name(rules, condition), tone, effect)
    for key in known.counts if known and not (creature.foe or creature.dead) else ():
        field = fields_of(rules, "climber")[key]
        if count := field.value_in(creature):
            yield Cell(f"{field.label} {count}", "warn", field.hint)


def has_conditions(table: Table, creature: Creature) -> bool:
    return any(conditions_of(table, creature))


def conditions_cell(table: Table, creature: Creature) -> Cell:
    held = sorted(conditions_of(table, creature), key=lambda cell: ("danger", "warn", "info").index(cell.tone))
    tip = ". ".join(f"{cell.text}: {cell.tip}" if cell.tip else cell.text for cell in held)
    return Cell(", ".join(cell.text for cell in held), held[0].tone, tip) if held else Cell("–", "muted")
