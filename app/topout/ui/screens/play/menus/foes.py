"""Bringing foes into a scene that is under way, and changing those who are there."""

from collections.abc import Mapping, Sequence
from functools import partial

from topout.choices import Choice
from topout.render.text import Row, Span
from topout.ui.dialogs.picker import BY_NAME, FROM_THE_SRD, PREVIEW_HINT, with_monsters
from topout.ui.screens.play.menus.forms import creature_form, new_form
from topout.ui.screens.play.menus.stakes import wake
from topout.ui.screens.play.questions import Ask, Menu
from topout.ui.screens.play.requests import Request, Situation, preparing
from topout.ui.widgets.fields import TextField
from topout_rules import Creature
from topout_rules.core.creatures import foe_part
from topout_rules.core.fields import Values
from topout_rules.fields.catalogue import fields_of
from topout_rules.fields.creatures import blank_creature, new_creature
from topout_rules.fields.key_values import read_toml_table
from topout_rules.play.roster import AddFoe, Edit, Remove
from topout_rules.words import figure

_MOST_AT_ONCE = 6


class _FoeMenu(Menu):
    """What is typed finds the SRD's monsters too."""

    hints = (*Menu.hints[:-1], PREVIEW_HINT, Menu.hints[-1])
    _previews = False

    def guide(self, text: str, width: int) -> Row:
        return (Span(BY_NAME, "muted"),)

    def handle(self, key: str, character: str, field: TextField) -> bool | str:
        marked = self._matching(field.value)[self.marked or 0 :][:1]
        self._previews = key == "right" and any(choice.aside == FROM_THE_SRD for choice in marked)
        return field.value if self._previews else super().handle(key, character, field)

    def _matching(self, text: str) -> Sequence[Choice[Request]]:
        return with_monsters(super()._matching(text), text, lambda name: f"monster({name!r}, {self._previews})")


def foes(now: Situation) -> Menu:
    blank = blank_creature(now.table.rules, "foe")
    choices = [_stock_foe(now, stats) for stats in now.table.rules.require_foes().stock]
    choices.append(Choice("Add another kind", partial(new_form, now, "foe", blank, AddFoe)))
    choices += [Choice(foe.name, partial(_one_foe, now, foe), _whereabouts(now, foe)) for foe in now.table.foes]
    return _FoeMenu("Foes:", [*choices, Choice("Import from a file", "import")])


def _whereabouts(now: Situation, foe: Creature) -> str:
    return f"at {now.table.length(foe.height)}, {'hidden' if foe.hidden else foe.health}"


def _one_foe(now: Situation, foe: Creature) -> Menu:
    choices: dict[str, Request] = {
        "Move or edit": creature_form(now, foe.id),
        "Reveal" if foe.hidden else "Hide": Edit(foe.id, {"hidden": not foe.hidden}),
        "Remove": Remove(foe.id),
    }
    if foe_part(foe).waits:
        choices["Wake"] = wake(foe)
    return Menu(f"{foe.name}:", [Choice(label, request) for label, request in choices.items()])


def _stock_foe(now: Situation, stats: Mapping[str, object]) -> Choice[Request]:
    table, fields = now.table, fields_of(now.table.rules, "foe")
    values = read_toml_table(fields, stats)
    foe = new_creature(table.rules, "foe", values, table.wall, 0.0)
    counts = [Choice[Request](f"× {n}", _ask_where(now, foe, values, n)) for n in range(1, _MOST_AT_ONCE + 1)]
    part = foe_part(foe)
    manner = "flies" if foe.fly_speed else "chases" if part.chases else "ranged" if part.ranged else "melee"
    aside = f"{manner}, {part.damage}, {foe.hp} HP"
    return Choice(f"Add: {foe.name}", Menu(f"{foe.name}: how many?", counts), aside)


def _ask_where(now: Situation, foe: Creature, values: Values, count: int) -> Ask:
    """Chasers come from behind, and the others lie in wait ahead."""
    wall, read = now.state.wall, fields_of(now.table.rules, "foe")["height"].read
    usual = now.state.start if foe_part(foe).chases else now.table.goal_height
    return Ask(
        "At what height?",
        lambda text: preparing(AddFoe(values | {"height": read(text)}, count)),
        f'In {wall.unit.plural} from the ground, or "top". {now.creature.name} is at {wall.spot(now.creature.height)}.',
        "top" if usual == wall.top else figure(usual),
    )
