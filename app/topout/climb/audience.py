"""Following a climb as the players do, who remember what they were shown before."""

from pathlib import Path

from msgspec.structs import replace

from topout.climb.players import PlayersScene, last_told
from topout.storage.follow import SaveFollower
from topout.storage.live import is_behind
from topout.storage.records import SavedStep
from topout.storage.save import Save
from topout_rules import Refusal
from topout_rules.view.players import public_log


class Audience:
    def __init__(self, path: Path | None = None) -> None:
        """With no `path`, it follows whichever climb the GM opened last."""
        self._follower = SaveFollower(path)
        self._save: Save | None = None
        self._is_behind = False
        self._scene: PlayersScene | None = None
        self._told: SavedStep | None = None
        """The step that the scene's news came from."""
        self._opening: SavedStep | None = None

    def poll(self) -> PlayersScene | None:
        """The scene, if it may have changed. Refuses a save that cannot be read now."""
        try:
            changed = self._follower.poll()
        except Refusal:
            self.close()
            raise
        self._save, path = changed or self._save, self._follower.path
        if self._save is None or path is None:
            return None
        was_behind, self._is_behind = self._is_behind, self._follower.is_missing or is_behind(path)
        if not changed and was_behind == self._is_behind:
            return None
        scene = replace(PlayersScene.of(self._save), is_behind=self._is_behind)
        self._scene = self._after_the_last(scene, self._save)
        return self._scene

    def close(self) -> None:
        """The next poll opens the file afresh."""
        self._follower.close()
        self._save = None

    def _after_the_last(self, scene: PlayersScene, save: Save) -> PlayersScene:
        """Whether anything was taken back depends on public steps alone, so that undoing a secret shows nothing."""
        before, was_told, opening = self._scene, self._told, self._opening
        self._told = told = last_told(save, save.current())
        self._opening = save.step(0)
        if not (before and was_told and opening and _is_one_climb(opening, self._opening)):
            return scene
        if was_told.number > told.number or save.step(was_told.number).entries != was_told.entries:
            lost = was_told.entries
        elif was_told.number < told.number or scene.is_asking:
            lost = ()
        elif before.is_asking:  # The question was cancelled, with whatever had been told of its step.
            lost = () if before.news == scene.news else before.news
        else:
            lost = before.taken_back
        taken_back = tuple(public_log(lost, hide_targets=True))
        return replace(scene, news=(), taken_back=taken_back) if taken_back else scene


def _is_one_climb(opening: SavedStep, other: SavedStep) -> bool:
    return (opening.state.seed, opening.entries) == (other.state.seed, other.entries)
