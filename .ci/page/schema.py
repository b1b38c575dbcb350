"""Write the JSON schema of what the players' page is sent, from which come its types. Usage: schema.py FILE"""

import sys
from pathlib import Path
from typing import get_args

import msgspec

from topout.climb.phone_messages import PhoneRequest, Receipt, Seating
from topout.climb.players import PlayersScene
from topout.web.qr_codes import Invitation


class Messages(msgspec.Struct):
    scene: PlayersScene
    invitation: Invitation
    seating: Seating
    request: PhoneRequest
    receipt: Receipt


def structs_in(annotation: object, found: set[type[msgspec.Struct]]) -> set[type[msgspec.Struct]]:
    parts = get_args(annotation)
    if isinstance(annotation, type) and issubclass(annotation, msgspec.Struct) and annotation not in found:
        found.add(annotation)
        parts = tuple(field.type for field in msgspec.structs.fields(annotation))
    for part in parts:
        structs_in(part, found)
    return found


def schema_as_sent(message: type[msgspec.Struct]) -> dict[str, object]:
    """msgspec's schema is for reading, when a field with a default may be missing. Most structs write them all."""
    definitions = msgspec.json.schema(message)["$defs"]
    for struct in structs_in(message, set()):
        if not struct.__struct_config__.omit_defaults:
            definition = definitions[struct.__name__]
            definition["required"] = list(definition["properties"])
    return {**definitions.pop(message.__name__), "$defs": definitions}


if __name__ == "__main__":
    file = Path(sys.argv[1])
    file.parent.mkdir(exist_ok=True)
    file.write_bytes(msgspec.json.encode(schema_as_sent(Messages)))
