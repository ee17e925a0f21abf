"""Everything that can go wrong in a request, answered in one shape."""

from collections.abc import Mapping

from fastapi import Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import HTMLResponse, JSONResponse, Response
from starlette.exceptions import HTTPException

from dantian.campaigns import (
    InvalidError,
    NameTakenError,
    NewerReleaseError,
    NotFoundError,
    StoreError,
)
from dantian.core.refusal import Refusal
from dantian.pages.rendering import render

_KINDS = {
    401: "no seat",
    403: "not permitted",
    404: "not found",
    409: "taken",
    413: "too large",
    429: "too many",
    503: "unavailable",
}
_REFUSALS = {"not permitted": 403, "stale": 409}
_STORE_ERRORS = {NotFoundError: 404, NameTakenError: 409, InvalidError: 422, NewerReleaseError: 422}

HANDLED = (Refusal, StoreError, HTTPException, RequestValidationError)


def problem(status: int, text: str, headers: Mapping[str, str] | None = None) -> JSONResponse:
    error = {"kind": _KINDS.get(status, "bad request"), "text": text}
    return JSONResponse(
        {"error": error},
        status,
        {**({"Retry-After": "1"} if status == 429 else {}), **(headers or {})},
    )


async def answer(request: Request, error: Exception) -> Response:
    """JSON for programs and scripts, and a page for a person who followed a link."""
    headers = None
    if isinstance(error, Refusal):
        status, text = _REFUSALS.get(error.kind, 422), str(error)
    elif isinstance(error, HTTPException):
        status, text, headers = error.status_code, error.detail, error.headers
    elif isinstance(error, RequestValidationError):
        faults = (f"{'.'.join(map(str, e['loc']))}: {e['msg']}" for e in error.errors()[:3])
        status, text = 422, f"The request is malformed. {'; '.join(faults)}"
    else:
        status, text = _STORE_ERRORS.get(type(error), 503), str(error)
    text = text.encode(errors="replace").decode()  # JSON can carry half a surrogate pair
    if "text/html" in request.headers.get("accept", ""):
        return HTMLResponse(render("problem.html", text=text, status=status), status, headers)
    if isinstance(error, Refusal) and text == str(error):
        return JSONResponse({"error": error.to_json()}, status)
    return problem(status, text, headers)
