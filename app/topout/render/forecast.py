"""A forecast as rows of text, for the screen and the command line alike."""

from collections import Counter
from collections.abc import Mapping, Sequence
from math import ceil

from topout.render import Row, Span, cells, fit, joined, plain, wrap
from topout_rules import State, Table, counted, percent
from topout_rules.forecast import Figures, Forecast, stakes_of

_BLOCKS = " ▁▂▃▄▅▆▇█"
_FATES = {
    "reaches_goal": "Reaches goal",
    "falls": "Falls",
    "exhausted": "Exhausted",
    "goes_down": "Goes down",
    "dies": "Dies",
}


def forecast_rows(
    forecast: Forecast, table: Table, width: int, histogram_height: int = 5, keys: Sequence[str] = ()
) -> list[Row]:
    """With no `keys` that apply the suggestions, their commands are given instead."""
    parts = (
        wrap([Span(forecast.verdict, "accent bold")], width),
        _suggestions(forecast, width, keys) if forecast.suggestions else [],
        _stakes(forecast, width) if forecast.clocks or forecast.endings else [],
        _histogram(forecast, width, histogram_height) if forecast.rounds.histogram else [],
        _climbers(forecast, table, width),
        _cases("Party", {"As it is": forecast, **forecast.what_ifs}, width),
        _ways(forecast, width) if forecast.ways else [],
    )
    rows = [row for part in parts if part for row in (*part, ())]
    if crux := forecast.crux:
        number = f" (section {crux.section})" if table.wall.sections[crux.section - 1].name else ""
        said = f"{crux.name}{number}, where {percent(crux.success)} of climbs succeed."
        rows += wrap([Span("Crux: ", "bold"), Span(said)], width)
    for cause, share in forecast.stall_causes.items():
        rows += wrap([Span("Stalls: ", "bold"), Span(f"in {percent(share)} of runs, {cause}.")], width)
    mean = f", and the mean within {forecast.rounds.mean_margin:.2f} rounds" if forecast.rounds.mean else ""
    margin = f"Shares are within ±{forecast.margin * 100:.1f} points{mean}, 19 times in 20."
    rows += [
        *wrap([Span("Margin of error: ", "bold"), Span(f"{counted(forecast.runs, 'run')}. {margin}")], width),
        (),
        (Span("Assumptions", "bold"),),
    ]
    for assumption in forecast.assumptions:
        rows += _item(Span("·", "muted"), Span(assumption, "muted"), width)
    return rows


def forecast_lines(forecast: Forecast, state: State) -> list[str]:
    return [
        f"{state.title}, {state.rules} rules" + (f", from round {state.round}" if state.round > 1 else ""),
        *(plain(row).rstrip() for row in forecast_rows(forecast, Table(state), 79)),
    ]


def _item(mark: Span, text: Span, width: int) -> list[Row]:
    indent = cells(mark.text) + 1
    first, *rest = wrap([text], width - indent)
    return [(mark, Span(" "), *first), *((Span(" " * indent), *line) for line in rest)]


def _suggestions(forecast: Forecast, width: int, keys: Sequence[str]) -> list[Row]:
    rows: list[Row] = [(Span("Suggestions", "bold"),)]
    for index, suggestion in enumerate(forecast.suggestions):
        text = Span(f"{suggestion.text} Then about {counted(suggestion.rounds, 'round')}.")
        rows += _item(Span(keys[index] if keys else f"{index + 1}.", "accent bold"), text, width)
        if not keys:
            rows += [(Span(f"     {command}"),) for command in suggestion.commands]
    return rows


def _stakes(forecast: Forecast, width: int) -> list[Row]:
    rows: list[Row] = [(Span("Clocks and endings", "bold"), Span("  share of runs", "muted"))]
    for text, (share,) in stakes_of([forecast]).items():
        rows += _item(Span(f"{percent(share):>4}", "info"), Span(text), width)
    return rows


def _histogram(forecast: Forecast, width: int, histogram_height: int) -> list[Row]:
    rounds = forecast.rounds
    first, longest, usual = min(rounds.histogram), max(rounds.histogram), rounds.p90 or 0
    last = min(longest, usual + max(3, usual - first))  # A thin tail would squash the rest, so it shares one bar.
    column = len(str(last)) + (3 if width >= 90 else 2)
    bucket = ceil((last - first + 1) / max(1, (width - 5) // column))
    counts: Counter[int] = Counter()
    for length, count in rounds.histogram.items():
        counts[(min(length, last) - first) // bucket] += count
    most, places = max(counts.values()), range(max(counts) + 1)
    eighths = [max(counts[place] > 0, round(counts[place] / most * histogram_height * 8)) for place in places]
    figures = f"  median {rounds.median}, mean {rounds.mean:.1f}, nine in ten by {rounds.p90}"
    rows = wrap([Span("Rounds to finish", "bold"), Span(figures, "muted")], width)
    for line in reversed(range(histogram_height)):
        scale = percent(most / forecast.runs) if line == histogram_height - 1 else ""
        bars = (_BLOCKS[max(0, min(8, size - line * 8))] * (column - 1) for size in eighths)
        rows.append((Span(f"{scale:>4} ", "muted"), Span(" ".join(bars), "info")))
    labels = "".join(f"{first + place * bucket:^{column - 1}} " for place in places)
    and_more = "+" if last < longest else ""
    return [*rows, (Span(f"     {labels.rstrip()}{and_more}", "muted"),)]


def _climbers(forecast: Forecast, table: Table, width: int) -> list[Row]:
    can_be_exhausted = bool(table.rules.exertion) or forecast.any_exhausted > 0
    possible = {"exhausted": can_be_exhausted, "dies": table.rules.dying is not None}
    fates = [fate for fate in _FATES if possible.get(fate, True)]
    lines = [[c.name, *(percent(getattr(c, fate)) for fate in fates)] for c in forecast.climbers]
    return _in_columns(["Climber", *(_FATES[fate] for fate in fates)], lines, width)


def _ways(forecast: Forecast, width: int) -> list[Row]:
    beaten = [
        f"{way.name} gains nothing on {way.beaten_by} in these figures." for way in forecast.ways if way.beaten_by
    ]
    verdict = " ".join(beaten) or "No way is simply better than another."
    rows = _cases("All take", {way.name: way for way in forecast.ways}, width)
    for stake, shares in stakes_of(forecast.ways).items():
        by_way = ", ".join(f"{percent(share)} by {way.name}" for way, share in zip(forecast.ways, shares, strict=True))
        rows += wrap([Span(f"{stake.rstrip('.')}: ", "bold"), Span(by_way)], width)
    return rows + wrap([Span(verdict, "warn" if beaten else "muted")], width)


def _cases(heading: str, cases: Mapping[str, Figures], width: int) -> list[Row]:
    lines = [
        [
            name,
            str(case.rounds.median or "–"),
            *map(percent, (case.stalls, case.all_reach_goal, case.any_fall, case.any_down)),
            f"±{case.margin * 100:.1f}",
        ]
        for name, case in cases.items()
    ]
    return _in_columns([heading, "Rounds", "Stalls", "All arrive", "Any fall", "Any down", "Error"], lines, width)


def _in_columns(titles: Sequence[str], lines: Sequence[Sequence[str]], width: int) -> list[Row]:
    first = min(max(11, *(cells(line[0]) for line in lines)), max(8, width - sum(len(t) + 2 for t in titles[1:])))
    widths = [first, *(max(5, len(title)) for title in titles[1:])]
    return [
        joined((fit([Span(text, ink)], widths[i], right=i > 0) for i, text in enumerate(line)), Span("  "))
        for ink, line in [("bold", titles), *(("", line) for line in lines)]
    ]
