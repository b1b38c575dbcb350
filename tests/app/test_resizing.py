"""A resize at any moment leaves every screen settled, at the terminal's size."""

import pytest
from textual import events
from textual.geometry import Size

from support.pilot import playing
from topout.render import panes

BEFORE, AFTER = (80, 24), (200, 60)


@pytest.mark.parametrize("keys", ["", "?", "<ctrl+p>"])
async def test_an_old_size_in_a_screens_queue_does_not_bring_on_endless_layouts(keys):
    async with playing(BEFORE) as gm:
        await gm.type(keys)
        await gm.resize(*AFTER)
        for screen in gm.app.screen_stack[-2:]:
            sizes = []

            def note(message, sizes=sizes):
                if isinstance(message, events.Resize):
                    sizes.append(message.size)
                    assert len(sizes) < 20

            screen.message_signal.subscribe(gm.app, note, immediate=True)
            for size in (BEFORE, AFTER):
                screen.post_message(events.Resize(Size(*size), Size(*size)))
                screen.call_later(lambda: None)  # Textual merges two in a row.
            await gm.settle()
            assert sizes == [BEFORE, AFTER]
            assert screen.outer_size == AFTER


@pytest.mark.parametrize("keys", ["", "i"])
async def test_a_panel_fills_its_new_size_though_textual_does_not_announce_it(keys):
    async with playing(AFTER) as gm:
        party, compositor = gm.screen.panels.party, gm.screen._compositor
        await gm.type(keys)
        party.parent.wall.styles.width = 140
        # A repaint of anything out of sight does this. The next look at a size then lays the screen out in silence.
        party.parent._clear_arrangement_cache()
        compositor._full_map_invalidated = True
        assert party.outer_size.width > party.region.width
        await gm.until(lambda: party.outer_size.width == 60)
        assert [party.row_at(y) for y in range(2)] == list(party.draw(panes.Size(*party.size)))[:2]
