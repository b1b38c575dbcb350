"""The recap's account of who dropped whom."""

from collections.abc import Iterator, Sequence

from topout_rules.core.creatures import Creature
from topout_rules.core.table import Table
from topout_rules.view.moments import MOST_MOMENTS, Moment, some_names
from topout_rules.words import counted


def foes_story(table: Table, moments: Sequence[Moment]) -> Iterator[str]:
    met, of_foes = [foe for foe in table.foes if not foe.hidden], [one for one in moments if one.fact.who < 0]
    if met:
        yield f"The party faced {some_names([foe.name for foe in met])}."
    shoves = [moment for moment in of_foes if moment.fact.what == "shoved"]
    for shove in shoves[:MOST_MOMENTS]:
        shover = _now_called(moments, shove.fact.by)
        yield f"{shover} shoved {shove.name} off {_edge(table, shove)} in round {shove.round}."
    told = {shove.name for shove in shoves[:MOST_MOMENTS]}
    if fallen := list(dict.fromkeys(one.name for one in of_foes if one.fact.what == "fell" and one.name not in told)):
        yield f"{some_names(fallen)} fell from the wall."
    last_blows = {moment.fact.who: blow for moment, blow in _knockouts(of_foes)}
    beaten: dict[str, list[str]] = {}
    for foe in (foe for foe in met if foe.down):
        blow = last_blows.get(foe.id)
        beaten.setdefault(_now_called(moments, blow.fact.by or blow.cause) if blow else "", []).append(foe.name)
    for by, names in list(beaten.items())[:MOST_MOMENTS]:
        yield f"{by} brought down {some_names(names, 3)}." if by else f"{some_names(names, 3)} went down."
    if hidden := [foe.name for foe in table.foes if foe.hidden]:
        yield f"{some_names(hidden)} stayed hidden."


def fallen_story(table: Table, party: Sequence[Moment]) -> Iterator[str]:
    """For each climber who went down, the last time that they did. The dead come first."""
    last = {moment.fact.who: (moment, blow) for moment, blow in _knockouts(party) if moment.fact.who in table.creatures}
    deaths = {moment.fact.who: moment.round for moment in party if moment.fact.what == "died"}
    in_order = sorted(last.values(), key=lambda pair: not table[pair[0].fact.who].dead)
    for down, blow in in_order[:MOST_MOMENTS]:
        climber, died = table[down.fact.who], deaths.get(down.fact.who)
        at_once = climber.dead and died == down.round
        by = blow and (blow.fact.by or blow.cause or ("A fall" if blow.fact.what == "fell" else ""))
        if by:
            deed = f"{by} {'killed' if at_once else 'dropped'} {down.name}"
        else:
            deed = f"{down.name} {'died' if at_once else 'went down'}"
        afterwards = "" if at_once else _afterwards(table, climber, died, named=bool(by))
        yield f"{deed} in round {down.round}{afterwards}."
    if more := len(in_order[MOST_MOMENTS:]):
        yield f"{counted(more, 'other')} went down too."


def _afterwards(table: Table, climber: Creature, died: int | None, named: bool) -> str:
    they = f"{climber.name} " if named else ""
    if climber.dead:
        return f", and {they}died in round {died}" if died else ""
    if not climber.down:
        return f", but {they}came round"
    return f", but {they}pulled through" if table.rules.dying and not table.is_dying(climber) else ""


def _knockouts(moments: Sequence[Moment]) -> Iterator[tuple[Moment, Moment | None]]:
    """Each time that somebody went down, with the blow that did it. A shove counts for the fall that it began."""
    blows: dict[int, Moment] = {}
    for moment in moments:
        who, what = moment.fact.who, moment.fact.what
        blow = blows.get(who)
        if what == "down":
            yield moment, blow if blow and blow.round == moment.round else None
        elif what == "saved":
            blows.pop(who, None)
        elif what in ("hurt", "shoved") or (what == "fell" and not _began(blow, moment)):
            blows[who] = moment


def _began(blow: Moment | None, fall: Moment) -> bool:
    return blow is not None and (blow.fact.what, blow.fact.start) == ("shoved", fall.fact.start)


def _now_called(moments: Sequence[Moment], name: str) -> str:
    return next((moment.name for moment in moments if moment.fact.name == name), name)


def _edge(table: Table, shove: Moment) -> str:
    return table.wall.spot(shove.fact.start) if shove.fact.start in table.wall.footholds else "the wall"
