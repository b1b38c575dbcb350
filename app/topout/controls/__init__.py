"""What can be asked for on each screen, and by which keys."""

from topout.controls.catalogue import (
    DEMO as DEMO,
    EDITOR as EDITOR,
    FORECAST as FORECAST,
    PARTY_EDITOR as PARTY_EDITOR,
    PLAY as PLAY,
    REPLAY as REPLAY,
    START as START,
    WATCH as WATCH,
    control_ids as control_ids,
    features_of as features_of,
    play_controls as play_controls,
)
from topout.controls.control import (
    Control as Control,
    ControlGroups as ControlGroups,
    KeyHint as KeyHint,
    Keymap as Keymap,
    LastResort as LastResort,
    Topic as Topic,
    found as found,
)
