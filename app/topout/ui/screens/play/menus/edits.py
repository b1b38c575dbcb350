"""The menus and forms that change the party, the foes, the wall and the clocks in mid-climb."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from topout.choices import Choice
from topout.prepare.summaries import section_of
from topout.storage import can_be_kept
from topout.ui.dialogs import BY_NAME, FROM_THE_SRD, PREVIEW_HINT, Picker, with_monsters
from topout.ui.screens.play.menus.actions import wake
from topout.ui.screens.play.questions import Ask, Menu, menu_unless_single
from topout.ui.screens.play.requests import FillIn, Request, RunAction, Situation, Submit, preparing
from topout.ui.widgets import TextField
from topout_rules import (
    AddClimber,
    AddClock,
    AddFoe,
    AddSection,
    AddWay,
    Clock,
    Command,
    Creature,
    Edit,
    EditClock,
    EditHouse,
    EditScene,
    EditSection,
    EditWay,
    Field,
    Kind,
    MoveClimber,
    MoveSection,
    Recover,
    Refusal,
    Remove,
    RemoveClock,
    RemoveSection,
    RemoveWay,
    Section,
    SetInitiative,
    Tick,
    Values,
    Way,
    as_typed,
    blank_creature,
    by_key,
    fields_for,
    fields_of,
    figure,
    foe_part,
    limits,
    new_creature,
    read_change,
    read_toml_table,
    read_values,
    replace,
    texts_of,
)

_CHANGED_IN_PLAY = ("height", "damage", "conditions")
"""After a climber's main stats, these are what a GM most often overrules."""


def edit_form(now: Situation, title: str, kind: Kind, thing: object, command: Callable[[Values], Command]) -> FillIn:
    """A sign adjusts a quantity: "+5" for HP is five more."""
    fields = [
        replace(field, read=partial(read_change, field, thing=thing)) if field.is_quantity else field
        for field in fields_for(now.table.rules, kind, "play")
    ]
    if kind == "climber":
        fields = [replace(field, main=True) if field.key in _CHANGED_IN_PLAY else field for field in fields]
        fields.sort(key=lambda field: not field.main)
    return _form(title, fields, thing, command)


def new_form(now: Situation, kind: Kind, blank: object, command: Callable[[Values], Command]) -> FillIn:
    """The first field starts empty, and must be answered."""
    fields = fields_for(now.table.rules, kind, "play")
    form, first = _form(f"New {kind}", fields, blank, command), fields[0].key
    return replace(form, texts={**form.texts, first: ""}, required=(first,))


def _form(title: str, fields: list[Field], thing: object, command: Callable[[Values], Command]) -> FillIn:
    return FillIn(title, fields, texts_of(thing, fields), lambda changed: command(read_values(by_key(fields), changed)))


def creature_form(now: Situation, who: int) -> FillIn:
    creature = now.table[who]
    return edit_form(now, creature.name, creature.kind, creature, partial(Edit, who))


def initiative_form(now: Situation) -> FillIn:
    table, field = now.table, fields_of(now.table.rules, "climber")["initiative"]
    creatures = [*table.climbers, *table.foes]
    fields = [replace(field, key=str(creature.id), label=creature.name) for creature in creatures]
    texts = {str(one.id): "" if one.initiative is None else as_typed(field, one.initiative) for one in creatures}

    return FillIn(
        "Initiative",
        fields,
        texts,
        lambda changed: SetInitiative(tuple((int(who), field.read(text)) for who, text in changed.items())),
    )


def reorder(now: Situation, step: int) -> Submit:
    climber, order = now.climber, now.table.climber_ids
    if climber.initiative is not None:
        raise Refusal(f"{climber.name} goes by initiative. {now.keys['initiative']} changes it.")
    if not 0 <= (place := order.index(climber.id) + step) < len(order):
        raise Refusal(f"{climber.name} is already {'first' if step < 0 else 'last'} in the order.")
    return preparing(MoveClimber(climber.id, place))


def party(now: Situation) -> Picker[Request]:
    name, blank = now.creature.name, blank_creature(now.table.rules, "climber", now.state.start)
    for_a_climber: list[Choice[Request]] = [
        Choice(f"Move {name} earlier", partial(reorder, now, -1)),
        Choice(f"Move {name} later", partial(reorder, now, 1)),
        Choice(f"Full recovery for {name}", Recover(now.selected)),
    ]
    return Picker(
        "The party",
        [
            Choice("Add a climber", new_form(now, "climber", blank, AddClimber)),
            Choice(f"Edit or rename {name}", creature_form(now, now.selected)),
            Choice(f"Remove {name}", Remove(now.selected)),
            *([] if now.creature.foe else for_a_climber),
            Choice("Full recovery for the whole party", Recover()),
            Choice("Initiative for everybody", partial(initiative_form, now)),
            Choice("Save this party", RunAction("save_party")),
            Choice("Import or update characters", RunAction("import")),
        ],
    )


def wall(now: Situation) -> Picker[Request]:
    state, count = now.state, len(now.state.wall.sections)
    choices: list[Choice[Request]] = [
        Choice("Add a section on top", _new_section(now, count)),
        *(Choice(state.wall.label(i), partial(_section, now, i), section_of(state, i)) for i in reversed(range(count))),
        Choice("Clocks" if state.clocks else "Add a clock", partial(clocks, now)),
        Choice("Title, goal, and what the players see", edit_form(now, "The scene", "scene", state, EditScene)),
        Choice("House rules", edit_form(now, "House rules", "house", state.house, EditHouse)),
        *([Choice[Request]("Keep this wall among your scenes", RunAction("keep_wall"))] if can_be_kept(state) else []),
    ]
    return Picker("The wall, from the top down", choices, count - now.table.section_of(now.creature))


def _new_section(now: Situation, index: int) -> FillIn:
    return new_form(now, "section", Section(0), partial(AddSection, at=index))


def _section(now: Situation, index: int) -> Menu:
    sections, label = now.state.wall.sections, now.state.wall.label(index)
    places = {"up": index + 1, "down": index - 1}
    return Menu(
        label,
        [
            Choice("Edit it", edit_form(now, label, "section", sections[index], partial(EditSection, index))),
            Choice("Add a section above it", _new_section(now, index + 1)),
            Choice("Add a section below it", _new_section(now, index)),
            *(
                Choice(f"Move it {way}", MoveSection(index, to))
                for way, to in places.items()
                if 0 <= to < len(sections)
            ),
            Choice("Remove it", RemoveSection(index)),
            Choice("Its ways…" if sections[index].ways else "Add a way", partial(ways_of, now, index)),
        ],
    )


def ways_of(now: Situation, index: int) -> Request:
    section = now.state.wall.sections[index]
    choices = [Choice[Request](way.name, partial(_one_way, now, index, way)) for way in section.ways]
    if len(section.ways) < limits.WAYS:
        choices.append(Choice("Add a way", new_form(now, "way", Way(""), partial(AddWay, index))))
    return menu_unless_single(f"The ways on {now.state.wall.label(index)}", choices)


def _one_way(now: Situation, index: int, way: Way) -> Menu:
    rock = now.state.wall.sections[index].along(way)
    form = edit_form(now, way.name, "way", rock, lambda values: EditWay(way.name, {index: values}))
    # A sign adjusts the value that the way has in effect, but the form shows which of them are the section's.
    form = replace(form, texts=texts_of(way, form.fields))
    return Menu(way.name, [Choice("Edit it", form), Choice("Remove it", RemoveWay(way.name, (index,)))])


_USUAL_SIZE = 4


def clocks(now: Situation) -> Request:
    """A clock keeps its number when it is full, so that a GM can tick it blind."""
    new = replace(new_form(now, "clock", Clock("", _USUAL_SIZE), AddClock), required=("name", "size"))
    return menu_unless_single(
        "Clocks",
        [
            *(Choice(f"Tick {one.name}", preparing(Tick(one.id)), _state_of(one)) for one in now.state.clocks),
            *(Choice(f"Change {one.name}…", partial(_one_clock, now, one)) for one in now.state.clocks),
            Choice("Add a clock", new),
        ],
    )


def _state_of(clock: Clock) -> str:
    return f"{clock.ticks} of {clock.size}{', hidden' if clock.hidden else ''}"


def _one_clock(now: Situation, clock: Clock) -> Menu:
    shows = "Show it to the players" if clock.hidden else "Hide it from the players"
    return Menu(
        f"{clock.name}, {_state_of(clock)}",
        [
            Choice("Take a tick back", preparing(Tick(clock.id, -1))),
            Choice(shows, preparing(EditClock(clock.id, {"hidden": not clock.hidden}))),
            Choice("Edit it", edit_form(now, clock.name, "clock", clock, partial(EditClock, clock.id))),
            Choice("Remove it", preparing(RemoveClock(clock.id))),
        ],
    )


_MOST_AT_ONCE = 6


class _FoeMenu(Menu):
    """What is typed finds the SRD's monsters too."""

    hints = (*Menu.hints[:-1], PREVIEW_HINT, Menu.hints[-1])
    about = BY_NAME
    _previews = False

    def handle(self, key: str, character: str, field: TextField) -> bool | str:
        marked = self._matching(field.value)[self.marked or 0 :][:1]
        self._previews = key == "right" and any(choice.aside == FROM_THE_SRD for choice in marked)
        return field.value if self._previews else super().handle(key, character, field)

    def _matching(self, text: str) -> Sequence[Choice[Request]]:
        return with_monsters(
            super()._matching(text), text, lambda name: RunAction(f"monster({name!r}, {self._previews})")
        )


def foes(now: Situation) -> Menu:
    blank = blank_creature(now.table.rules, "foe")
    return _FoeMenu(
        "Foes",
        [
            *(_stock_foe(now, stats) for stats in now.table.rules.require_foes().stock),
            Choice("Add another kind", partial(new_form, now, "foe", blank, AddFoe)),
            *(Choice(foe.name, partial(_one_foe, now, foe), _whereabouts(now, foe)) for foe in now.table.foes),
            Choice("Import from a file", RunAction("import")),
        ],
    )


def _whereabouts(now: Situation, foe: Creature) -> str:
    return f"at {now.table.length(foe.height)}, {'hidden' if foe.hidden else foe.health}"


def _one_foe(now: Situation, foe: Creature) -> Menu:
    return Menu(
        foe.name,
        [
            Choice("Move or edit", creature_form(now, foe.id)),
            Choice("Reveal" if foe.hidden else "Hide", Edit(foe.id, {"hidden": not foe.hidden})),
            Choice("Remove", Remove(foe.id)),
            *([Choice[Request]("Wake", wake(foe))] if foe_part(foe).waits else []),
        ],
    )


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
