"""Where saved climbs are, and which is the latest."""

from contextlib import suppress
from datetime import datetime
from pathlib import Path

from topout.storage.files import (
    SAVE_SUFFIX,
    data_folder,
    free_path,
    make_folder,
    refusals_about,
    slug,
    when_free,
    whole_file,
)
from topout_rules import Refusal

_LISTING = "opened.txt"
_REMEMBERED = 200


def new_save_path(title: str) -> Path:
    """Never that of a deleted climb, or the new one would pass for a climb that the GM had opened."""
    folder = make_folder(data_folder("saves")).resolve()
    return free_path(folder, f"{datetime.now():%Y-%m-%d} {slug(title)}", SAVE_SUFFIX, avoiding=_opened())


def saved_climbs() -> list[Path]:
    """Those in the saves folder and those played elsewhere: the latest, then the newest."""
    opened, times = _opened(), {}
    for path in (*opened, *data_folder("saves").resolve().glob(f"*{SAVE_SUFFIX}")):
        with suppress(OSError, ValueError):
            times[path] = path.stat().st_mtime
    first = next((path for path in opened if path in times), None)
    return sorted(times, key=lambda path: (path != first, -times[path]))


def latest() -> Path:
    """Of the climbs that are still there, the one opened last. The newest, if none of them was ever opened."""
    if climbs := saved_climbs():
        return climbs[0]
    raise Refusal("There is no saved climb yet. Start one with: topout")


def last_opened() -> Path | None:
    """Even if it has been deleted since."""
    return next(iter(_opened()), None)


def remember(path: Path) -> None:
    """Make this the latest climb, or refuse."""
    listing = make_folder(data_folder()) / _LISTING
    with refusals_about(listing):
        paths = list(dict.fromkeys([path.resolve(), *when_free(lambda: _opened(FileNotFoundError))]))[:_REMEMBERED]
    with whole_file(listing, overwrite=True) as scratch:
        scratch.write_text("\n".join(map(str, paths)), "utf-8", "surrogateescape")


def _opened(means_none: type[OSError] = OSError) -> list[Path]:
    try:
        lines = data_folder(_LISTING).read_text("utf-8", "surrogateescape").split("\n")
    except means_none:
        return []
    return [Path(line) for line in lines if line]
