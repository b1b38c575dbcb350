"""What differs between the systems and machines that run the tests."""

import sys

import pytest

WINDOWS = sys.platform == "win32"
PATIENCE = 120
"""Seconds to wait for something that must happen. Only a hang should use them up, however slow the machine."""

needs_links = pytest.mark.skipif(WINDOWS, reason="Windows makes symbolic links only with a special privilege.")
needs_modes = pytest.mark.skipif(WINDOWS, reason="Windows has no file modes.")
