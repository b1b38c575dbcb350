"""The replay in one file, and the scenes that it holds."""

import json
import re
from io import BytesIO

from topout.export import ExportRequest, export


def replay_of(save):
    list(export(ExportRequest(save, "html"), out := BytesIO()))
    return out.getvalue()


def walls_in(replay):
    """The scenes of each."""
    evening, values = json.loads(re.search(b'id="evening">(.*?)</script>', replay)[1]), []
    for part in evening["parts"]:
        if not isinstance(part, list):
            values.append(part)
            continue
        items = [values[number] for number in part[1:]]
        values.append(items if part[0] is None else dict(zip(values[part[0]], items, strict=True)))
    return [[values[number] for number in wall] for wall in evening["walls"]]
