"""Text laid out in cells: what every screen, still and recording is made of."""

from topout.render.inks import climber_ink as climber_ink, look as look, mix as mix, style as style
from topout.render.panes import (
    Box as Box,
    Layout as Layout,
    Pane as Pane,
    Panel as Panel,
    Size as Size,
    Slot as Slot,
    bare as bare,
    boxed as boxed,
    flatten as flatten,
    window as window,
)
from topout.render.text import (
    DOT as DOT,
    ListRow as ListRow,
    Row as Row,
    Span as Span,
    bar as bar,
    cells as cells,
    centred as centred,
    clip as clip,
    fit as fit,
    joined as joined,
    packed as packed,
    plain as plain,
    restyled as restyled,
    span_at as span_at,
    spread as spread,
    width_of as width_of,
    wrap as wrap,
)
