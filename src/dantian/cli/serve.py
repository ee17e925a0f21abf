"""`dantian serve`: the web table and the JSON API."""

import errno
import sys
import threading
from contextlib import suppress
from typing import Annotated
from urllib.parse import urlsplit

import typer

from dantian.cli.inputs import fail
from dantian.cli.store import Db, open_store


def serve(
    port: Annotated[
        int, typer.Option(min=0, max=65535, help="The port; 0 picks a free one.")
    ] = 8642,
    host: Annotated[
        str, typer.Option(help="Use 0.0.0.0 to let phones on your Wi-Fi in.")
    ] = "127.0.0.1",
    public_url: Annotated[
        str, typer.Option(help="Your address behind an HTTPS tunnel or proxy.")
    ] = "",
    allow_host: Annotated[list[str] | None, typer.Option(help="Another name to answer to.")] = None,
    notify_host: Annotated[
        list[str] | None,
        typer.Option(help="Post notifications only to these hosts. `usual` is the default list."),
    ] = None,
    browser: Annotated[
        bool, typer.Option(help="Open the owner's page, if run from a terminal.")
    ] = True,
    new_owner: Annotated[
        bool, typer.Option("--new-owner", help="Revoke all earlier owner's links.")
    ] = False,
    db: Db = None,
) -> None:
    """Run the web table, for phones and laptops, and its JSON API."""
    import webbrowser

    from dantian.web.access import new_owner_token
    from dantian.web.server import Server, listen
    from dantian.web.settings import Settings

    public = _origin(public_url) if public_url else ""
    try:
        listener = listen(host, port)
    except (OSError, TypeError) as error:
        if getattr(error, "errno", None) == errno.EADDRINUSE:
            fail(
                f"Port {port} is in use, perhaps by another Dantian. "
                f"Stop that, or use --port {port + 1}."
            )
        fail(f"Cannot listen on {host}, port {port}: {error}. Check --host and --port.")
    settings = Settings(
        db,
        host,
        listener.getsockname()[1],
        public,
        tuple(allow_host or ()),
        notify_hosts=tuple(notify_host or Settings.notify_hosts),
    )
    with listener, open_store(db) as store:
        path = f"/join#{new_owner_token(store, forget_others=new_owner)}"
        link, far = settings.own_url + path, public and f"  {public}{path}\n"
        print(f"Dantian is running. Campaigns are kept in {store.place}.\n")
        print(f"The owner's link, for you alone:\n  {link}\n{far}")
        if shared := [*settings.nearby_urls(), *filter(None, [public])]:
            print(f"Players reach it at {' or '.join(shared)}, with the links under Invite.")
        else:
            print("Only this computer can reach it. For phones on your Wi-Fi, add --host 0.0.0.0")
        print("Ctrl-C stops it.", flush=True)
        if browser and sys.stdout.isatty():
            threading.Thread(target=webbrowser.open, args=(link,), daemon=True).start()
        with suppress(KeyboardInterrupt):
            Server(store, settings).run([listener])


def _origin(url: str) -> str:
    with suppress(ValueError):
        parts = urlsplit(url)
        if parts.scheme in ("http", "https") and parts.hostname and not parts.path.strip("/"):
            return f"{parts.scheme}://{parts.netloc}"
    return fail("--public-url takes an address with no path, such as https://table.example.org")
