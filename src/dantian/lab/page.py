"""The results as one HTML page with charts, which needs no script and no other file."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from dantian.lab.results import Results, Trial
from dantian.lab.tally import Rate

_LABELS = 12
"""The most that fit under a chart."""


class _Point(NamedTuple):
    """A value, and the ends of its interval."""

    value: float
    low: float
    high: float


class _Plot(NamedTuple):
    title: str
    across: str
    labels: Sequence[str]
    series: Mapping[str, Mapping[str, _Point]]
    """Each one's points, by label."""
    unit: str = ""
    joined: bool = False

    @property
    def ticks(self) -> list[float]:
        """Round values from 0 to just past the highest point."""
        top = max((p.high for points in self.series.values() for p in points.values()), default=0)
        rough = max(top, 1) / 5
        power = 10.0 ** floor(log10(rough))
        step = next(size * power for size in (1, 2, 5, 10) if size * power >= rough)
        return [step * index for index in range(ceil(max(top, 1) / step) + 1)]

    @property
    def label_step(self) -> int:
        return ceil(len(self.labels) / _LABELS)


def to_html(results: Results) -> str:
    from jinja2 import Environment, PackageLoader, StrictUndefined  # no worker needs it

    templates = Environment(
        loader=PackageLoader("dantian.lab", ""),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    plots = _swept(results) if results.swept else _compared(results)
    return templates.get_template("page.html").render(results=results, plots=[*plots])


def _percent(rate: Rate) -> _Point:
    return _Point(*(100 * share for share in rate))


def _exactly(value: float) -> _Point:
    return _Point(value, value, value)


def _swept(results: Results) -> Iterator[_Plot]:
    values = list(dict.fromkeys(trial.value for trial in results.trials))

    def plot(title: str, unit: str, point: Callable[[Trial], _Point | None]) -> _Plot:
        series: dict[str, dict[str, _Point]] = {}
        for trial in results.trials:
            if found := point(trial):
                series.setdefault(results.lineup(trial), {})[trial.value] = found
        return _Plot(title, results.swept, values, series, unit, joined=True)

    def wins(side: str) -> _Plot:
        return plot(f"{side} wins", "%", lambda trial: _percent(trial.tally.win_rate(side)))

    yield from map(wins, results.sides)
    if any(trial.tally.stalemates for trial in results.trials):
        yield plot(
            "Stalemates", "%", lambda t: _percent(Rate.of(t.tally.stalemates, t.tally.fights))
        )
    if any(trial.tally.lengths for trial in results.trials):
        yield plot(
            "Average rounds",
            "",
            lambda t: _exactly(t.tally.mean_rounds) if t.tally.mean_rounds else None,
        )


def _compared(results: Results) -> Iterator[_Plot]:
    tallies = {results.lineup(trial): trial.tally for trial in results.trials}
    wins = {
        lineup: {side: _percent(tally.win_rate(side)) for side in results.sides}
        for lineup, tally in tallies.items()
    }
    yield _Plot("Wins", "Side", results.sides, wins, "%")
    if ended := sum((tally.lengths for tally in tallies.values()), Counter[int]()):
        lengths = {
            lineup: {
                str(n): _exactly(100 * count / tally.fights) for n, count in tally.lengths.items()
            }
            for lineup, tally in tallies.items()
        }
        rounds = [str(number) for number in range(1, max(ended) + 1)]
        yield _Plot("When fights end", "Round", rounds, lengths, "%")
