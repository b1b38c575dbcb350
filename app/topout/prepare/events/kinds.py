"""The scene editor's rows for clocks and events. They are listed only in a scene that has some."""

from collections.abc import Sequence

from topout.prepare.events.following import with_names_following
from topout.prepare.events.wording import event_in_brief
from topout.prepare.forms import FormStart, Values, form_fields
from topout.prepare.parts import Change, ListedKind, NewPlace, PartKind, Version
from topout.prepare.summaries import clock_of
from topout.render.text import ListRow
from topout.storage.draft import Draft
from topout_rules.core.frozen import replace
from topout_rules.core.state import Clock, Event
from topout_rules.engine.events import label_of
from topout_rules.fields.writing import texts_of
from topout_rules.names import unused

_USUAL_SIZE = 4


class Clocks(ListedKind):
    name = "clock"
    heading = "Clocks"

    def things(self, now: Version) -> Sequence[Clock]:
        return now.scene.clocks

    def rows(self, now: Version) -> dict[int | None, ListRow]:
        return {i: ListRow(self.heading, one.name, clock_of(now.scene, one)) for i, one in enumerate(self.things(now))}

    def blank_texts(self, now: Version, given: Values) -> dict[str, str]:
        return texts_of(Clock("", _USUAL_SIZE), form_fields(now.rules, "clock"))

    def added(self, now: Version, values: Values) -> Change:
        return super().added(now, {**values, "size": values.get("size", _USUAL_SIZE)})

    def copied(self, now: Version, index: int) -> Change:
        name = unused(now.scene.clocks[index].name, (clock.name for clock in now.scene.clocks))
        draft = now.draft.copied("clock", index).edited("clock", index + 1, {"name": name})
        return Change(self.followed(now, draft, lambda old: old + (old > index)), index + 1)

    def followed(self, now: Version, draft: Draft, new_place: NewPlace) -> Draft:
        return with_names_following(now, draft, {"clock": new_place})


class Events(ListedKind):
    """Each is changed through an `EventEditor`, and not by one form."""

    name = "event"
    heading = "Events"

    def things(self, now: Version) -> Sequence[Event]:
        return now.scene.events

    def rows(self, now: Version) -> dict[int | None, ListRow]:
        return {
            index: ListRow(self.heading, label_of(event, index + 1), event_in_brief(now, event))
            for index, event in enumerate(self.things(now))
        }

    def form(self, now: Version, index: int | None, given: Values) -> FormStart:
        form = super().form(now, index, given)
        return replace(form, fields=tuple(field for field in form.fields if field.key != "when"))


class More(PartKind):
    """The one row behind which a simple scene keeps all that it does not use."""

    name = "more"
    heading = "Choices and stakes"

    def rows(self, now: Version) -> dict[int | None, ListRow]:
        return self.row_to_add("an event, a way or a pattern") if now.has_wall else {}
