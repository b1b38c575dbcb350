"""What differs between the systems and machines that run the tests."""

import os
import sys

import pytest

WINDOWS = sys.platform == "win32"
PATIENCE = 120
"""Seconds to wait for something that must happen. Only a hang should use them up, however slow the machine."""

_STILLNESS = 12
"""Seconds after which a terminal that shows nothing new is not going to, on a machine with a core to spare."""

needs_links = pytest.mark.skipif(WINDOWS, reason="Windows makes symbolic links only with a special privilege.")
needs_modes = pytest.mark.skipif(WINDOWS, reason="Windows has no file modes.")


def longest_stillness():
    """A busy machine gives each process only its share of a core. Windows has no load average, and no pty either."""
    return _STILLNESS * max(1, os.getloadavg()[0] / os.cpu_count())
