"""A resize at any moment leaves every screen settled, at the terminal's size."""

import pytest
from textual import events
from textual.geometry import Size

from support.pilot import playing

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
