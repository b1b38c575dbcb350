"""A plugin that makes the whole suite quick: it uses every core, keeps bytecode, and collects garbage between tests."""

import gc
import os
import sys

import pytest

_MOST_WORKERS = 8
_FIRST = {"web": 0, "terminal": 1}
_LITTER = 20_000
"""So many new objects are worth a collection."""


@pytest.hookimpl(tryfirst=True)
def pytest_cmdline_main(config):
    """A run of named files stays in one process, which starts sooner. So does one that rewrites the snapshots."""
    option, is_worker = config.option, hasattr(config, "workerinput")
    is_whole = config.args_source != pytest.Config.ArgsSource.ARGS and not (option.keyword or option.lf)
    if is_whole and option.numprocesses is None and not (is_worker or option.usepdb or option.update_snapshots):
        # The one extra has a core while another waits for a browser or a terminal.
        option.numprocesses = min((os.cpu_count() or 1) + 1, _MOST_WORKERS)
    if option.numprocesses and option.dist == "no":
        option.dist = "worksteal"


def pytest_collection_modifyitems(items):
    """Those that wait for a browser or a terminal go first, so that the others have work to fill the waits with."""
    items.sort(key=lambda item: _FIRST.get(item.path.parent.name, len(_FIRST)))


def pytest_configure():
    # With no bytecode, each of the hundred Pythons that the tests start would compile Textual again.
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
    sys.dont_write_bytecode = False
    gc.set_threshold(1_000_000)


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_protocol():
    """An app is large, and dies with its test. What outlives a test mostly lasts, and need not be looked at again."""
    if gc.get_count()[0] > _LITTER:
        gc.collect()
        gc.freeze()
