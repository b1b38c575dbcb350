"""What can set an event off, as the editor offers it."""

from msgspec import Struct
from msgspec.structs import replace

from topout.prepare.events.fields import as_text, one_of, sections_of
from topout.prepare.events.names import names_in
from topout.prepare.forms import FormStart, Values
from topout_rules import Scene
from topout_rules.core.fields import Field
from topout_rules.core.registry import rules_called
from topout_rules.core.state import Event
from topout_rules.fields import kinds, numbers
from topout_rules.fields.catalogue import fields_of
from topout_rules.fields.writing import as_typed, written

_ANYWHERE = ""


class CauseKind(Struct, frozen=True):
    name: str
    """As a `Cause` has it."""
    title: str
    word: str
    """With which `when` starts."""
    aside: str = ""
    repeats: bool = False

    def form(self, scene: Scene, event: Event | None) -> FormStart:
        """It has no fields if there is nothing more to say."""
        fields = [*filter(None, [self._detail(scene)]), *self._places(scene, event)]
        if self.repeats:
            again = "once for each climber" if self.name == "height" else "every time"
            once = fields_of(rules_called(scene.rules), "event")["once"]
            fields.append(replace(once, label="Only once", hint=f"yes: only the first time; no: {again}"))
        values = {"detail": self._usual_detail(scene), "section": _ANYWHERE, "way": _ANYWHERE, "once": False}
        if event:
            section = _ANYWHERE if event.section is None else str(event.section + 1)
            values |= {"section": section, "way": event.way or _ANYWHERE, "once": event.once}
        if event and event.when.kind == self.name:
            values["detail"] = event.when.name or event.when.round or written(event.when.height)
        return FormStart(self.title, tuple(fields), {field.key: as_typed(field, values[field.key]) for field in fields})

    def keys(self, answers: Values) -> Values:
        """The event's, from the whole of the form. None is for a key that it should not have."""
        section = answers.get("section")
        return {
            "when": f"{self.word} {answers.get('detail', '')}".rstrip(),
            "section": int(str(section)) if section else None,
            "way": answers.get("way") or None,
            "once": answers.get("once") or None,
        }

    def _detail(self, scene: Scene) -> Field | None:
        unit, names = scene.wall.unit, names_in(scene)
        if self.name == "opening":
            return kinds.count("detail", "Round", "it comes as that round opens", 1, 10_000)
        if self.name == "height":
            ledges = ", ".join(map(written, scene.wall.ledges[:8]))
            hint = f"{unit.plural} from the ground; the top is at {written(scene.wall.top)}"
            return as_text(
                Field("detail", "Height", numbers.height(unit), hint + f", ledges at {ledges}" * bool(ledges))
            )
        if self.name in ("clock", "down"):
            label, options = ("Clock", names["clock"]) if self.name == "clock" else ("Who", names["creature"])
            return one_of("detail", label, {name: name for name in options})
        return None

    def _usual_detail(self, scene: Scene) -> object:
        if self.name == "height":
            return written(scene.wall.unit.rounded(scene.wall.top / 2))
        names = names_in(scene)["clock" if self.name == "clock" else "creature"]
        return names[-1] if self.name in ("clock", "down") else 3

    def _places(self, scene: Scene, event: Event | None) -> list[Field]:
        """Each is asked for where it could matter, or where the event has it already."""
        sections, ways, fields = sections_of(scene), scene.wall.way_names, []
        by_place = self.name in ("closing", "fail", "fall", "opening")
        if (by_place and len(sections) > 1) or (event and event.section is not None):
            fields.append(one_of("section", "Section", {_ANYWHERE: "any", **sections}, "only for those in it"))
        if ((by_place or self.name == "height") and ways) or (event and event.way):
            fields.append(
                one_of("way", "Way", {_ANYWHERE: "any", **{way: way for way in ways}}, "only for those on it")
            )
        return fields


CAUSE_KINDS = (
    CauseKind("start", "At the start", "start"),
    CauseKind("opening", "In a certain round", "round", "as it opens"),
    CauseKind("closing", "Every round", "round", "as it closes", repeats=True),
    CauseKind("height", "At a height", "height", "when a climber reaches or passes it", repeats=True),
    CauseKind("fail", "On a failed climb", "fail", repeats=True),
    CauseKind("fall", "After a fall", "fall", "when a climber has landed", repeats=True),
    CauseKind("clock", "When a clock fills", "clock"),
    CauseKind("down", "When somebody is down", "down", "a climber or a foe"),
)
SET_OFF_BY_SOMEBODY = ("height", "fail", "fall", "down")
