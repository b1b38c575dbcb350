"""Time the installed app through a real terminal. Usage: python tests/benchmark.py [PART…]"""

import compileall
import os
import platform
import sys
import tempfile
import time
from pathlib import Path

import topout
import topout_rules
from benchmarks import dialogs, forecasts, keys, launch, phones, sharing, stakes, survey
from support.folders import folder_variables

MODULES = (keys, dialogs, launch, stakes, forecasts, sharing, phones, survey)
PARTS = {part.__name__.split(".")[-1]: part for part in MODULES}

if __name__ == "__main__":
    if not set(sys.argv[1:]) <= set(PARTS):
        sys.exit(f"The parts are: {', '.join(PARTS)}.")
    for package in (topout, topout_rules):
        compileall.compile_dir(Path(package.__file__).parent, quiet=1)
    print(f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores, Python {platform.python_version()}")
    for name in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            os.environ |= folder_variables(Path(folder)) | {"TEXTUAL_ANIMATIONS": "none"}
            print(f"\n## {name}\n", flush=True)
            began = time.monotonic()
            PARTS[name].run(Path(folder))
            print(f"\nThat took {time.monotonic() - began:.0f} s, at a load of {os.getloadavg()[0]:.1f}.")
