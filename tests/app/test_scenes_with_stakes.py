"""Six scenes with ways, stages, events and clocks, each played from first key to last with no overruling."""

from pathlib import Path

import pytest

from support.pilot import Gm, running
from topout.climb.session import Session
from topout.storage.scenes import SAMPLES, load_scene
from topout.ui.screens.play.screen import PlayScreen

SCENES = {path.stem: path for path in (Path(__file__).parents[1] / "data" / "scenes").glob("*.toml")} | SAMPLES

pytestmark = pytest.mark.parametrize("size", [(80, 24), (160, 50)])


class Teller(Gm):
    story = ""

    async def play(self, keys):
        """Each step's log is added to the story."""
        first = self.session.now.number + 1
        await self.type(keys)
        steps = map(self.session.save.step, range(first, self.session.now.number + 1))
        self.story += " ".join(entry.sentence for step in steps for entry in step.entries)

    async def play_to(self, words):
        """With Space alone, which takes the likeliest way at a fork."""
        for _ in range(60):
            if words in self.story or self.screen.view.finished:
                break
            await self.play(" ")
        assert words in self.story

    @property
    def heights(self):
        return {climber.height for climber in self.state.climbers}


def scene(name, seed, size):
    return running(lambda: PlayScreen(Session.unsaved(load_scene(SCENES[name]), seed)), size, Teller)


async def test_the_party_beats_the_water_and_the_hatch(size):
    async with scene("flooded-shaft", 1, size) as gm:
        await gm.play("<escape>     ")
        assert "The planks that you stood on" in gm.text.partition("Read aloud")[2]
        assert gm.state.wall.ledges == (35, 65)
        await gm.play("<escape>   m")
        await gm.play_to("Everyone is at the top")
        assert "Hald is moved to the ledge at 35 ft" in gm.story
        assert "Constitution save" in gm.story
        assert (gm.heights, gm.state.round, gm.state.ending) == ({100}, 9, None)


async def test_a_failure_on_the_monasterys_cliff_costs_no_height_and_no_time(size):
    async with scene("monastery", 6, size) as gm:
        await gm.play(" " * 11)
        assert "gains exhaustion" in gm.story
        assert "by the GM" not in gm.story
        assert (gm.heights, gm.state.round) == ({300}, 3)
        assert [climber.damage for climber in gm.state.climbers] == [6, 9, 13]


async def test_five_failures_turn_the_tied_party_back_from_the_peak(size):
    async with scene("white-peak", 7, size) as gm:
        assert len({climber.tie for climber in gm.state.climbers} - {None}) == 1
        await gm.play("<escape>" + " " * 9 + "<escape>    ")
        assert "only snow" in gm.text.partition("Read aloud")[2]
        await gm.play("<escape>")
        assert "Read aloud" not in gm.text
        assert "It ends in round 3" in gm.text
        assert "back.”" in gm.text
        assert "Failures ■■■■■ 5/5" in gm.text


async def test_the_pipe_wakes_the_sentry_and_the_patrol_returns(size):
    async with scene("toll-tower", 14, size) as gm:
        await gm.play("<escape>")
        await gm.play_to("The snoring stops.")
        assert "The snoring stops." in gm.text.partition("Read aloud")[2]
        assert "Sentry attacks" not in gm.story
        await gm.play("<escape>")
        await gm.play_to("Patrol appears")
        await gm.play("<escape>e ")
        await gm.play_to("Everyone is at the top")
        assert gm.story.index("Sentry attacks") < gm.story.index("Round 4") < gm.story.index("Patrol attacks")
        assert gm.heights == {80}


async def test_the_webs_go_slack_when_both_spiders_are_dead(size):
    async with scene("webbed-tree", 3, size) as gm:
        assert "Grey silk" in gm.text.partition("Read aloud")[2]
        await gm.play("<escape>       <enter>a118<enter>9<enter>")
        assert "Hald fails a secret Perception check" in gm.story
        assert gm.state.wall.sections[1].target == 14
        await gm.play(" <enter>a18<enter>9<enter><escape>    ")
        assert (gm.state.wall.sections[1].target, gm.heights) == (9, {60})


async def test_the_storm_breaks_with_one_on_the_face_and_one_in_the_chimney(size):
    async with scene("storm-wall", 3, size) as gm:
        await gm.play_to("Round 6")
        assert (gm.state.round, gm.state.weather) == (6, "storm")
        await gm.play("<escape>")
        await gm.play_to("Everyone is at the top")
        assert "Ilse chooses Face" in gm.story
        assert "Tova chooses Chimney" in gm.story
        assert gm.heights == {52}
