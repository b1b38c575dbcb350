"""Modal questions, built from stock widgets."""

from topout.ui.dialogs.base import (
    CANCEL as CANCEL,
    Dialog as Dialog,
    PathDialog as PathDialog,
    TextDialog as TextDialog,
    refusal_sentence as refusal_sentence,
)
from topout.ui.dialogs.picker import (
    BY_NAME as BY_NAME,
    FROM_THE_SRD as FROM_THE_SRD,
    PREVIEW_HINT as PREVIEW_HINT,
    FoePicker as FoePicker,
    Palette as Palette,
    Picker as Picker,
    with_monsters as with_monsters,
)
