"""Running the application on a port."""

import gc
import os
import socket

import uvicorn

from dantian.campaigns import Campaigns
from dantian.web.app import create_app
from dantian.web.settings import Settings


def listen(host: str, port: int) -> socket.socket:
    """Takes the port first, so that trouble with it can be explained before anything starts."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    listener = socket.socket(family, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if os.name != "nt":  # on Windows this would let two servers share the port
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((host, port))
        listener.listen(2048)
    except OSError:
        listener.close()
        raise
    return listener


class Server(uvicorn.Server):
    def __init__(self, store: Campaigns, settings: Settings) -> None:
        self._app = create_app(store, settings)
        config = uvicorn.Config(
            self._app,
            log_level="error",
            access_log=False,
            server_header=False,
            ws="websockets-sansio",
            ws_max_size=2_000,
            ws_ping_interval=60,  # only to notice the dead, since the hub's own beat keeps it open
            ws_per_message_deflate=False,  # each page would hold a compressor's memory
            timeout_keep_alive=30,
            timeout_graceful_shutdown=3,
        )
        super().__init__(config)

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        await super().startup(sockets)
        # A collection stops every table, and finds little, so it is rare and passes over the code.
        gc.collect()
        gc.freeze()
        gc.set_threshold(100_000, 5, 10)

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        self._app.state.services.hub.close()  # or the open streams would keep it waiting
        self._app.state.services.workers.stop_jobs()
        await super().shutdown(sockets)
