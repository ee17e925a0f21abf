"""The balance lab: many whole fights through the real engine. See docs/gms/lab.md."""

from dantian.core.lab_hooks import Strategy, Turn
from dantian.lab.experiment import new_seed, simulate
from dantian.lab.page import to_html
from dantian.lab.results import Results, Trial
from dantian.lab.sweeps import Sweep
from dantian.lab.tally import Rate, Tally

__all__ = [
    "Rate",
    "Results",
    "Strategy",
    "Sweep",
    "Tally",
    "Trial",
    "Turn",
    "new_seed",
    "simulate",
    "to_html",
]
