"""The results of an experiment, as panels, CSV and JSON."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from dantian.core.panels import Fact, Grid, Note, Panel, Part
from dantian.core.sentences import counted
from dantian.files.spreadsheets import csv_text
from dantian.lab.tally import Rate, Tally


class Trial(NamedTuple):
    """The fights for one value of the sweep and one choice of strategies."""

    value: str
    sides: Mapping[str, str]
    """By character."""
    strategies: Mapping[str, str]
    """By character."""
    tally: Tally

    def to_json(self) -> dict[str, Any]:
        tally = self.tally
        return {
            "value": self.value or None,
            "fights": tally.fights,
            "sides": [
                {"side": side, "wins": tally.wins[side], **_rate(tally.win_rate(side))}
                for side in dict.fromkeys(self.sides.values())
            ],
            "draws": tally.draws,
            "stalemates": tally.stalemates,
            "mean_rounds": _rounded(tally.mean_rounds),
            "ended_in_round": {str(n): count for n, count in sorted(tally.lengths.items())},
            "characters": [
                {
                    "name": name,
                    "side": side,
                    "strategy": self.strategies[name],
                    "mean_wounds": {h: _rounded(n) for h, n in tally.mean_wounds(name).items()},
                }
                for name, side in self.sides.items()
            ],
        }


class Results(NamedTuple):
    game: str
    seed: int
    rounds: int
    """The limit, past which a fight is a stalemate."""
    swept: str
    trials: tuple[Trial, ...]

    @property
    def sides(self) -> list[str]:
        return list(dict.fromkeys(side for trial in self.trials for side in trial.sides.values()))

    @property
    def summary(self) -> str:
        each = " each" if len(self.trials) > 1 else ""
        return f"{counted(self.trials[0].tally.fights, 'fight')}{each}, seed {self.seed}"

    def lineup(self, trial: Trial) -> str:
        """The strategies that set a trial apart from the others."""
        return ", ".join(
            f"{name} {strategy}"
            for name, strategy in trial.strategies.items()
            if any(other.strategies.get(name, strategy) != strategy for other in self.trials)
        )

    def panels(self) -> list[Panel]:
        first = self.trials[0]
        parts: list[Part] = [Fact("Value", self.swept)] if self.swept else []
        for name, side in first.sides.items():
            ways = dict.fromkeys(t.strategies[name] for t in self.trials if name in t.strategies)
            parts.append(Fact(name if side == name else f"{name} ({side})", " or ".join(ways)))
        parts.append(self._wins())
        if any(trial.tally.stalemates for trial in self.trials):
            parts.append(
                Note(f"A stalemate was still going after {counted(self.rounds, 'round')}.")
            )
        wounds = Panel("Wounds", (self._wounds(),), "the average for a fight")
        return [Panel(self.game, tuple(parts), self.summary), wounds]

    def _wins(self) -> Grid:
        drawn = any(trial.tally.draws for trial in self.trials)
        rows = [
            {
                **self._setting(trial),
                **{f"{side} wins": _interval(trial.tally.win_rate(side)) for side in self.sides},
                **({"Draws": f"{trial.tally.draws:,}"} if drawn else {}),
                "Stalemates": f"{trial.tally.stalemates:,}",
                "Rounds": "–" if (mean := trial.tally.mean_rounds) is None else f"{mean:.1f}",
            }
            for trial in self.trials
        ]
        return _grid("Wins, with 95% intervals", rows)

    def _wounds(self) -> Grid:
        rows = [
            {
                **self._setting(trial),
                "Character": name,
                **{h.capitalize(): f"{n:,.1f}" for h, n in trial.tally.mean_wounds(name).items()},
            }
            for trial in self.trials
            for name in trial.sides
        ]
        return _grid("", rows)

    def _setting(self, trial: Trial) -> dict[str, str]:
        cells = {"Value": trial.value, "Strategy": self.lineup(trial)}
        return {heading: text for heading, text in cells.items() if text}

    def __str__(self) -> str:
        return "\n".join(map(str, self.panels()))

    def to_json(self) -> dict[str, Any]:
        return {
            "game": self.game,
            "seed": self.seed,
            "round_limit": self.rounds,
            "swept": self.swept or None,
            "trials": [trial.to_json() for trial in self.trials],
        }

    def to_csv(self) -> str:
        """One row for each character in each trial. The wins are those of their side."""
        rows = [
            {
                "trial": number,
                "value": trial.value,
                "character": name,
                "side": side,
                "strategy": trial.strategies[name],
                "seed": self.seed,
                "fights": trial.tally.fights,
                "wins": trial.tally.wins[side],
                **_rate(trial.tally.win_rate(side)),
                "draws": trial.tally.draws,
                "stalemates": trial.tally.stalemates,
                "mean_rounds": _rounded(trial.tally.mean_rounds),
                **{
                    "mean_" + heading.lower().replace(" ", "_"): _rounded(mean)
                    for heading, mean in trial.tally.mean_wounds(name).items()
                },
            }
            for number, trial in enumerate(self.trials, 1)
            for name, side in trial.sides.items()
        ]
        return csv_text([rows[0], *(map(row.get, rows[0]) for row in rows)], line_end="\n")


def _grid(label: str, rows: list[dict[str, str]]) -> Grid:
    header = tuple(dict.fromkeys(heading for row in rows for heading in row))
    return Grid(label, header, tuple(tuple(row.get(h, "") for h in header) for row in rows))


def _interval(rate: Rate) -> str:
    return f"{rate.share:.1%} ({rate.low * 100:.1f}–{rate.high * 100:.1f})"


def _rate(rate: Rate) -> dict[str, float]:
    share, low, high = (round(number, 4) for number in rate)
    return {"win_rate": share, "win_rate_low": low, "win_rate_high": high}


def _rounded(number: float | None) -> float | None:
    return None if number is None else round(number, 4)
