"""The form for what sets an event off."""

from msgspec.structs import replace

from topout.prepare.events.fields import as_text, one_of, sections_of
from topout.prepare.forms import FormStart, Values
from topout_rules import Scene
from topout_rules.core.fields import Field
from topout_rules.core.registry import rules_called
from topout_rules.core.state import Event
from topout_rules.engine.causes import Cause, cause_of
from topout_rules.fields.catalogue import fields_of
from topout_rules.fields.writing import as_typed

_ANYWHERE = ""


def cause_form(cause: Cause, scene: Scene, event: Event | None) -> FormStart:
    """It has no fields if there is nothing more to say."""
    fields, values = _places(cause, scene, event), {"section": _ANYWHERE, "way": _ANYWHERE, "once": False}
    if event:
        section = _ANYWHERE if event.section is None else str(event.section + 1)
        values = {"section": section, "way": event.way or _ANYWHERE, "once": event.once}
    if form := cause.form(scene):
        fields.insert(0, as_text(form[0]))
        values["detail"] = cause.detail(event.when) if event and cause_of(event) is cause else form[1]
    if cause.repeats:
        once = fields_of(rules_called(scene.rules), "event")["once"]
        fields.append(replace(once, label="Only once", hint=f"yes: only the first time; no: {cause.repeats}"))
    return FormStart(cause.title, tuple(fields), {field.key: as_typed(field, values[field.key]) for field in fields})


def cause_keys(cause: Cause, answers: Values) -> Values:
    """The event's, from the whole of the form. None is for a key that it should not have."""
    section = answers.get("section")
    return {
        "when": f"{cause.word} {answers.get('detail', '')}".rstrip(),
        "section": int(str(section)) if section else None,
        "way": answers.get("way") or None,
        "once": answers.get("once") or None,
    }


def _places(cause: Cause, scene: Scene, event: Event | None) -> list[Field]:
    """Each is asked for where it could matter, or where the event has it already."""
    sections, ways, fields = sections_of(scene), scene.wall.way_names, []
    if ("section" in cause.places and len(sections) > 1) or (event and event.section is not None):
        fields.append(one_of("section", "Section", {_ANYWHERE: "any", **sections}, "only for those in it"))
    if ("way" in cause.places and ways) or (event and event.way):
        fields.append(one_of("way", "Way", {_ANYWHERE: "any", **{way: way for way in ways}}, "only for those on it"))
    return fields
