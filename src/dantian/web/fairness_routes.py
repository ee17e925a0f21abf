"""The GM's "Is this encounter fair?", as a stream of ever better answers."""

from collections.abc import AsyncIterator
from time import monotonic

from fastapi import APIRouter, HTTPException
from fastapi.concurrency import run_in_threadpool
from fastapi.sse import EventSourceResponse

from dantian.core.refusal import Refusal
from dantian.core.state import Level
from dantian.lab import Tally, fairness, new_seed
from dantian.pages.rendering import render
from dantian.web.access import AsGM
from dantian.web.services import Site
from dantian.web.workers import Lane

router = APIRouter(prefix="/t/{campaign_id}/parts", include_in_schema=False)

_LANE = Lane("fairness", seconds=10, way_out="Pick a lower level, or bench some characters.")


@router.get("/fairness", response_class=EventSourceResponse)
async def weigh(visit: AsGM, site: Site, level: Level) -> AsyncIterator[dict[str, object]]:
    """Each batch waits its turn among the workers, and none is begun once the page has left."""
    start, tally, progress = monotonic(), Tally(), 0.0
    try:
        table = await run_in_threadpool(visit.campaign.table)
        matchup = await run_in_threadpool(fairness.encounter, table, level, new_seed())
        while progress < 1:
            tally.add(await site.workers.run(None, _LANE, fairness.play_on, matchup, tally.fights))
            progress = max(tally.fights / fairness.FIGHTS, (monotonic() - start) / fairness.SECONDS)
            html = render("parts/verdict.html", report=fairness.report(matchup, tally))
            yield {"progress": progress, "html": html}
    except Refusal as refusal:
        yield {"progress": 1, "problem": f"{refusal.reason} {refusal.way_out}"}
    except HTTPException as busy:
        yield {"progress": 1, "problem": busy.detail}
