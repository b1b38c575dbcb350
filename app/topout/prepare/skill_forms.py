"""Giving the whole party its numbers in one skill, in one form."""

from topout.prepare.editor import Editor
from topout.prepare.events.forms import skills_in
from topout.prepare.forms import FormSpec, Values
from topout.prepare.parts import Revision
from topout_rules import Field, Scene, rules_called
from topout_rules.fields import numbers, readers, skill_name, written


def skill_field(scene: Scene) -> Field:
    options = tuple(name for name in skills_in(scene) if name not in rules_called(scene.rules).skills.on_sheet)
    return Field("skill", "Skill", skill_name, "any name; ← and → offer some", options, is_open=True)


def party_skill_form(editor: Editor, skill: str) -> FormSpec:
    now, skills = editor.version, editor.rules.skills
    skill, climbers = skills.standard(skill), now.scene.climbers
    read, hint = readers.optional(numbers.whole(-100, 1000, ("%",))), f"none counts as {skills.missing}"

    def apply(scores: Values) -> None:
        draft = now.draft.with_party_written_out(now.scene)
        for place, score in scores.items():
            own = {one.name: one.score for one in climbers[int(place)].skills} | {skill: score}
            values: Values = {"skills": {name: one for name, one in own.items() if one != "none"} or None}
            if skill in skills.on_sheet:
                values = {skills.on_sheet[skill]: None if score == "none" else score}
            draft = draft.edited("climber", int(place), values)
        editor.change(Revision(draft))

    fields = tuple(Field(str(place), climber.name, read, hint) for place, climber in enumerate(climbers))
    texts = {str(place): written(skills.given(climber, skill)) for place, climber in enumerate(climbers)}
    return FormSpec(skills.label(skill), fields, texts, apply)
