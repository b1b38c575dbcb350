import pytest

from support.systems import WINDOWS


class SkippedModule(pytest.Module):
    def collect(self):
        pytest.skip(f"{self.path.name} needs a Unix pty.")


def pytest_pycollect_makemodule(module_path, parent):
    """Windows cannot even import these tests."""
    return SkippedModule.from_parent(parent, path=module_path) if WINDOWS else None
