from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
from hypothesis import HealthCheck, settings

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=150,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")
pytest.register_assert_rewrite("support")
pytest_plugins = ["support.scheduling"]


def move_home(monkeypatch, home):
    from support.folders import folder_variables  # Only now, so that the asserts in support are rewritten.

    for name, folder in folder_variables(home).items():
        monkeypatch.setenv(name, folder)


def pytest_configure(config):
    """What runs outside any one test, such as an import or a shared fixture, is kept from the user's folders too."""
    home, monkeypatch = TemporaryDirectory(prefix="topout-tests-", ignore_cleanup_errors=True), pytest.MonkeyPatch()
    config.add_cleanup(home.cleanup)
    config.add_cleanup(monkeypatch.undo)
    Path(home.name, "AppData", "Local").mkdir(parents=True)  # Windows, and so a browser, expects a home to have it.
    move_home(monkeypatch, Path(home.name))


@pytest.fixture(autouse=True)
def own_folders(tmp_path, monkeypatch):
    """No test sees or touches the user's own saves and settings."""
    move_home(monkeypatch, tmp_path)
    monkeypatch.setenv("COLORTERM", "truecolor")
    monkeypatch.delenv("NO_COLOR", raising=False)
    monkeypatch.chdir(tmp_path)


@pytest.fixture(autouse=True, scope="session")
def quick_screens():
    from support import shortcuts

    with pytest.MonkeyPatch.context() as monkeypatch:
        shortcuts.parse_each_stylesheet_once(monkeypatch)
        shortcuts.draw_only_when_asked(monkeypatch)
        yield


@pytest.fixture(autouse=True)
def quick_disk(request, monkeypatch):
    from support import shortcuts

    if not request.node.get_closest_marker("real_disk"):
        shortcuts.skip_syncs(monkeypatch)


@pytest.fixture(autouse=True)
def no_games_left_over():
    """A game from a file stays known for as long as the process lasts."""
    yield
    from topout.storage.games import GameFolders
    from topout_rules import RULE_SETS, unregister

    GameFolders.beside_the_scene = None
    for name in [name for name, rules in RULE_SETS.items() if rules.source]:
        unregister(name)


@pytest.fixture(autouse=True)
def no_survived_errors(own_folders, tmp_path):
    """The app logs an unexpected error and goes on, in this process or in another. The test fails all the same."""
    yield
    for log in tmp_path.rglob("errors.log"):
        pytest.fail(log.read_text("utf-8"), pytrace=False)


@pytest.fixture(autouse=True)
def no_advice(monkeypatch):
    """Advice would start a process for every climb, and arrive at no set moment."""
    monkeypatch.setattr("topout.ui.screens.play.advice.AdviceSeeker.DELAY", 3600)


@pytest.fixture(autouse=True)
def no_server(monkeypatch):
    """Random keys must never open a port, least of all to the network. The tests of sharing put the real one back."""
    monkeypatch.setattr("topout.web.sharing.COMMAND", ("./no-server",))


@pytest.fixture(autouse=True)
def no_live_verdict(monkeypatch):
    """It would start a process for every test of the editor."""
    monkeypatch.setattr("topout.ui.screens.editors.scene.VerdictLine.DELAY", 3600)
