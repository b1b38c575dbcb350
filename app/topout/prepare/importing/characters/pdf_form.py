"""The filled-in fields of a PDF, page by page."""

import io
import logging
from collections.abc import Iterator
from itertools import islice
from typing import Any

from pypdf import PdfReader
from pypdf.errors import DependencyError

from topout.prepare.importing.d20 import squeezed
from topout_rules import Refusal

Fields = dict[str, str]
"""By their squeezed names. A blank field, or a box with no tick, is empty."""

_MOST_PAGES, _MOST_FIELDS, _DEEPEST = 60, 4000, 8
_MOST_OBJECTS = 100_000
_MOST_LOST_FIELDS = 3
"""Careless editors leave a few references to fields that they deleted."""
_LOCKED = "this PDF is locked with a password. Ask for a copy that is not."
_DAMAGED = "this PDF is damaged, or was cut short. Export or download it again."

# It would print what it thinks of a file over the screen.
logging.getLogger("pypdf").addHandler(logging.NullHandler())


def form_pages(data: bytes) -> tuple[list[Fields], bool]:
    """Also says whether that is all of them."""
    if b"%%EOF" not in data[-100_000:]:
        raise Refusal(_DAMAGED)
    if data.count(b"endobj") > _MOST_OBJECTS:
        raise Refusal("this PDF holds far more than a character sheet. Save the sheet's pages by themselves.")
    try:
        reader = PdfReader(io.BytesIO(data))
        if reader.is_encrypted and not reader.decrypt(""):
            raise Refusal(_LOCKED)
        return _pages_of(reader)
    except Refusal:
        raise
    except DependencyError:
        raise Refusal(_LOCKED) from None
    except Exception:  # A damaged file can make pypdf raise nearly anything.
        raise Refusal(_DAMAGED) from None


def _pages_of(reader: PdfReader) -> tuple[list[Fields], bool]:
    """D&D Beyond's export has no list of its fields, so they are found on the pages."""
    pages: list[Fields] = []
    room = _MOST_FIELDS
    for page in islice(reader.pages, _MOST_PAGES):
        marks = _inside(page, "/Annots") or []
        pages.append(_fields(_objects(marks[:room])))
        if (room := room - len(marks)) < 0:
            break
    if not pages:
        raise Refusal(_DAMAGED)
    if not any(pages):
        raise Refusal(_why_no_fields(reader.pages[0]))
    return pages, room >= 0 and len(pages) == len(reader.pages)


def _objects(references: list[Any]) -> Iterator[Any]:
    lost = 0
    for reference in references:
        found = reference.get_object()
        if found is None and (lost := lost + 1) > _MOST_LOST_FIELDS:
            raise Refusal(_DAMAGED)
        yield found


def _inside(holder: Any, key: str) -> Any:
    return holder[key] if isinstance(holder, dict) and key in holder else None


def _fields(widgets: Iterator[Any]) -> Fields:
    fields: Fields = {}
    for widget in widgets:
        family = [widget]
        while (parent := _inside(family[-1], "/Parent")) and len(family) < _DEEPEST:
            family.append(parent)
        name = squeezed("".join(str(_inside(member, "/T") or "") for member in reversed(family)))
        if name and _inside(widget, "/Subtype") == "/Widget":
            values = (_inside(member, key) for key in ("/V", "/AS") for member in family)
            fields[name] = fields.get(name) or _text(next((value for value in values if value is not None), ""))
    return fields


def _text(value: Any) -> str:
    if value in ("/Off", "/No", "/"):
        return ""
    return str(value).strip() if isinstance(value, str | int | float) else ""


def _why_no_fields(page: Any) -> str:
    resources = _inside(page, "/Resources")
    drawings = [drawing.get_object() for drawing in (_inside(resources, "/XObject") or {}).values()][:20]
    if _inside(resources, "/Font") or any(_inside(_inside(drawing, "/Resources"), "/Font") for drawing in drawings):
        return (
            "this PDF has no form fields: it was printed or flattened, or is not a fillable sheet. Ask for the "
            "original. For a monster, copy its stat block and paste that."
        )
    return "this PDF is a scan or a picture, with no form fields to read. Ask for the fillable sheet."
