"""A scene as it would look before its first roll."""

from msgspec.structs import replace

from topout_rules import Scene, State
from topout_rules.core.registry import rules_called
from topout_rules.fields.creatures import blank_creature
from topout_rules.play.rounds import unopened
from topout_rules.view.climb import view_of
from topout_rules.view.shapes import View


def preview_of(scene: Scene, selected: int | None = None) -> View:
    """A climb in progress is shown as it stands."""
    if isinstance(scene, State):
        return view_of(scene, selected)
    if scene.climbers:
        return view_of(unopened(scene), selected)
    # A view needs somebody whose turn it is, though the editor's wall may have nobody on it yet.
    stand_in = replace(blank_creature(rules_called(scene.rules), "climber", scene.start), name="?")
    view = view_of(unopened(replace(scene, climbers=(stand_in,))), selected)
    return replace(view, creatures=tuple(creature for creature in view.creatures if creature.id != stand_in.id))
