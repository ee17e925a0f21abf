"""A bad connection on loopback, between a browser and the server."""

import select
import socket
import threading
from contextlib import suppress
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer


class Relay:
    """Passes each request on, unless `fault(target)` names one of these.

    lose     it never arrives
    cut      it arrives, and its answer is lost
    clip     its answer breaks off after the first piece
    hang     it arrives, and no answer comes until `release`
    delay    the sender is cut off, and it arrives at `release`
    hold     it waits, with its sender, until `release`
    repeat   it arrives twice at once, and again at `release`

    Unless it `passes_sockets`, it knows none, and holds back each answer until that is whole.
    """

    def __init__(self, served):
        self.fault = lambda target: None
        self.passes_sockets = self.mutes_sockets = False
        self.done = []
        """The faults so far, each with its request's target."""
        self._upstream = ("127.0.0.1", served.port)
        self._late, self._sockets, self._gate = [], set(), threading.Event()
        self._news = threading.Condition()
        relay = self

        class Handler(BaseHTTPRequestHandler):
            def do_GET(self):
                if not (relay.passes_sockets and "Upgrade" in self.headers):
                    del self.headers["Connection"]
                    self.headers["Connection"] = "close"
                head = [self.requestline, *(f"{k}: {v}" for k, v in self.headers.items()), "", ""]
                body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
                with suppress(OSError):
                    relay._serve(self.path, "\r\n".join(head).encode() + body, self.connection)

            do_POST = do_GET  # noqa: N815 - the library's name

        self._server = ThreadingHTTPServer(("127.0.0.1", 0), Handler)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, args=(0.02,), daemon=True).start()

    def spoil(self, part, fault, times=1):
        """Does that to the next requests whose target holds `part`."""
        left, before = [fault] * times, self.fault
        self.fault = lambda target: left.pop() if left and part in target else before(target)

    def wait_for(self, fault):
        with self._news:
            assert self._news.wait_for(lambda: fault in dict(self.done), timeout=30)

    def release(self):
        """Delivers all that was delayed, and lets go of all that waits."""
        gate, self._gate = self._gate, threading.Event()
        gate.set()
        while self._late:
            self._deliver(self._late.pop())

    def cut_streams(self):
        for upstream in list(self._sockets):
            with suppress(OSError):
                upstream.shutdown(socket.SHUT_RDWR)

    def close(self):
        self._gate.set()
        self.cut_streams()
        self._server.shutdown()
        self._server.server_close()

    def _serve(self, target, request, client):
        with self._news:
            fault, gate = self.fault(target), self._gate
        if fault in ("delay", "repeat"):
            self._late.append(request)
        if fault in ("cut", "hang"):
            self._deliver(request)
        if fault == "repeat":
            threading.Thread(target=self._deliver, args=(request,)).start()
        if fault:
            with self._news:
                self.done.append((fault, target))
                self._news.notify_all()
        if fault in ("hang", "hold"):
            gate.wait()
        if fault in (None, "hold", "repeat", "clip"):
            if self.passes_sockets and "/live" in target:
                self._join(request, client)
            else:
                client.sendall(self._deliver(request)[: -5 if fault == "clip" else None])

    def _deliver(self, request):
        with socket.create_connection(self._upstream) as upstream:
            upstream.sendall(request)
            return b"".join(iter(lambda: upstream.recv(65536), b""))

    def _join(self, request, client):
        with socket.create_connection(self._upstream) as upstream:
            self._sockets.add(upstream)
            upstream.sendall(request)
            other = {client: upstream, upstream: client}
            while piece := (source := select.select(other, [], [])[0][0]).recv(65536):
                if not self.mutes_sockets:
                    other[source].sendall(piece)
