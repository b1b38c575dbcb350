"""Time the installed app through a real terminal. Usage: python tests/benchmark.py [all | PART…]

With no part named, it runs those that have goals, and the timings. For a short look, BENCHMARK_GAMES=5e,sixes names the
games, and BENCHMARK_ROUNDS=2 limits the repeats. BENCHMARK_SEED makes the same scenes as an earlier run's timings.
"""

import compileall
import os
import platform
import sys
import tempfile
import time
from pathlib import Path

import topout
import topout_rules
from benchmarks import dialogs, forecasts, keys, launch, phones, sharing, stakes, survey, timings
from benchmarks.results import FAILED, going_on, summary
from support.folders import folder_variables

MAIN_PARTS = {
    "stakes": stakes.run,
    "forms": dialogs.run_forms,
    "forecasts": forecasts.run,
    "timings": timings.run,
    "memory": stakes.run_memory,
}
PARTS = MAIN_PARTS | {
    "keys": keys.run,
    "dialogs": dialogs.run,
    "launch": launch.run,
    "advice": forecasts.run_advice,
    "sharing": sharing.run,
    "phones": phones.run,
    "survey": survey.run,
}


def run_part(name):
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, going_on(name):
        os.environ |= folder_variables(Path(folder)) | {"TEXTUAL_ANIMATIONS": "none"}
        print(f"\n## {name}\n", flush=True)
        began = time.monotonic()
        PARTS[name](Path(folder))
        print(f"\nThat took {time.monotonic() - began:.0f} s, at a load of {os.getloadavg()[0]:.1f}.", flush=True)


if __name__ == "__main__":
    names = PARTS if sys.argv[1:] == ["all"] else sys.argv[1:] or MAIN_PARTS
    if not set(names) <= set(PARTS):
        sys.exit(f"The parts are: {', '.join(PARTS)}.")
    for package in (topout, topout_rules):
        compileall.compile_dir(Path(package.__file__).parent, quiet=1)
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    try:
        for name in names:
            run_part(name)
    finally:  # Ctrl+C keeps the figures so far.
        summary()
    sys.exit(bool(FAILED))
