"""The GM's "Is this encounter fair?". The page asks again and again, for ever better answers."""

from collections import Counter
from typing import Annotated

from fastapi import APIRouter, Request
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel, Field

from dantian.core.state import Level
from dantian.lab import Tally, fairness, new_seed
from dantian.pages.rendering import render
from dantian.web.access import AsGM
from dantian.web.services import Site
from dantian.web.workers import Lane

router = APIRouter(prefix="/t/{campaign_id}/parts", include_in_schema=False)

_LANE = Lane("fairness", seconds=10, way_out="Pick a lower level, or bench some characters.")
_Count = Annotated[int, Field(ge=0, le=fairness.FIGHTS)]


class _SoFar(BaseModel):
    """The page keeps the count, so the server holds nothing for one that has left."""

    version: int = 0
    seed: int = Field(default_factory=new_seed)
    wins: dict[str, _Count] = {}
    lengths: dict[_Count, _Count] = {}
    undecided: _Count = 0

    def tally(self) -> Tally:
        wins = Counter(self.wins)
        return Tally(wins.total() + self.undecided, wins, lengths=Counter(self.lengths))


@router.post("/fairness")
async def weigh(
    visit: AsGM, request: Request, site: Site, level: Level, so_far: _SoFar
) -> dict[str, object]:
    table = await run_in_threadpool(visit.campaign.table)
    if so_far.version != table.version:  # the encounter may be another now
        so_far = _SoFar(version=table.version)
    matchup = await run_in_threadpool(fairness.encounter, table, level, so_far.seed)
    tally = so_far.tally()
    tally.add(await site.workers.run(request, _LANE, fairness.play_on, matchup, tally.fights))
    counts = {"wins": tally.wins, "lengths": tally.lengths}
    return {
        "so_far": {**dict(so_far), **counts, "undecided": tally.fights - tally.wins.total()},
        "progress": tally.fights / fairness.FIGHTS,
        "html": render("parts/verdict.html", report=fairness.report(matchup, tally)),
    }
