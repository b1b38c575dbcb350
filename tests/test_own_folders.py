"""No test, and no process that one starts, can reach the user's own saves and settings."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import pytest

from topout.settings import settings_path
from topout.storage.files import data_folder

PLACES = (data_folder, settings_path, Path.home)
ON_IMPORT = [place() for place in PLACES]


def outside(folder, paths):
    return [path for path in paths if not path.is_relative_to(folder)]


def test_a_test_has_folders_of_its_own(tmp_path):
    assert outside(tmp_path, [place() for place in PLACES]) == []


def test_a_process_that_it_starts_has_the_same(tmp_path):
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as child:
        assert outside(tmp_path, [child.submit(place).result() for place in PLACES]) == []


@pytest.fixture(scope="module")
def between_tests():
    return [place() for place in PLACES]


def test_imports_and_shared_fixtures_have_scratch_folders_too(between_tests):
    *_, home = ON_IMPORT
    assert home.name.startswith("topout-tests-")
    assert outside(home, ON_IMPORT + between_tests) == []
