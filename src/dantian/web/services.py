"""What the routes share within one server."""

import re
from typing import Annotated, NamedTuple
from urllib.parse import quote

from fastapi import Depends, Request
from fastapi.responses import Response
from starlette.requests import HTTPConnection

from dantian.web.live import Hub
from dantian.web.settings import Settings
from dantian.web.workers import Workers

_NOT_IN_A_FILE_NAME = re.compile(r'[\\/:*?"<>|]')


class Services(NamedTuple):
    settings: Settings
    hub: Hub
    workers: Workers


def services_of(request: HTTPConnection) -> Services:
    services: Services = request.app.state.services
    return services


async def _services(request: Request) -> Services:
    return services_of(request)


async def _upload(request: Request) -> bytes:
    return await request.body()


Site = Annotated[Services, Depends(_services)]
Upload = Annotated[bytes, Depends(_upload)]
"""A file, as the whole body. List it after the seat, so that a stranger's is never read."""

TAKES_A_FILE = {
    "requestBody": {
        "required": True,
        "content": {"application/octet-stream": {"schema": {"type": "string", "format": "binary"}}},
    }
}


def download(content: str | bytes, name: str, ending: str, media_type: str) -> Response:
    """The file has the campaign's own name, and an ASCII one for programs that know no other."""
    plain = "".join(c if c.isascii() and c.isalnum() else "-" for c in name).strip("-")
    header = f'attachment; filename="{plain or "campaign"}.{ending}"'
    if not name.isascii():
        own = _NOT_IN_A_FILE_NAME.sub("-", name).strip(". ")
        header += f"; filename*=UTF-8''{quote(own, safe='')}.{ending}"
    return Response(content, 200, {"Content-Disposition": header}, media_type)
