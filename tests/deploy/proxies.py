"""Real Caddy and nginx on loopback, with HTTPS, set up by the files in `deploy/`."""

import os
import shutil
import socket
import ssl
import subprocess
import time
from contextlib import contextmanager, suppress
from typing import NamedTuple

import httpx
import pytest

from tests.support import ROOT

DEPLOY = ROOT / "deploy"

# Nothing but the site: no other port, and no certificate in the machine's own store.
_CADDY = """{{
    admin off
    default_bind 127.0.0.1
    auto_https disable_redirects
    skip_install_trust
    storage file_system {folder}
}}
import {deploy}/Caddyfile
"""
_NGINX = """daemon off; master_process off; pid nginx.pid;
events {{}}
http {{
    access_log off;
    client_body_temp_path body; proxy_temp_path proxy;
    fastcgi_temp_path other; uwsgi_temp_path other; scgi_temp_path other;
    {site}
}}
"""


class Proxy(NamedTuple):
    url: str
    trust: ssl.SSLContext

    def client(self, token=None, **headers):
        headers |= {"Authorization": f"Bearer {token}"} if token else {}
        return httpx.Client(
            base_url=f"{self.url}/api/v1",
            headers=headers,
            verify=self.trust,
            timeout=60,
            trust_env=False,
        )


def _program(name):
    found = shutil.which(name) or shutil.which(name, path="/usr/sbin")
    if found is None:
        assert os.environ.get("DANTIAN_TEST_PROXIES") != "required", f"{name} is missing"
        pytest.skip(f"{name} is not tested: install it, or use .ci/run")
    return found


def _caddy(folder, port, servers):
    (folder / "Caddyfile").write_text(_CADDY.format(folder=folder, deploy=DEPLOY))
    env = {
        "HOME": str(folder),
        "DANTIAN_HOST": f"localhost:{port}",
        "DANTIAN_SERVERS": " ".join(servers),
    }
    return [_program("caddy"), "run"], env, folder / "pki/authorities/local/root.crt"


def _nginx(folder, port, servers):
    request = "req -x509 -newkey rsa:2048 -nodes -subj /CN=localhost -keyout privkey.pem"
    names = "-addext subjectAltName=DNS:localhost -out fullchain.pem"
    command = [_program("openssl"), *request.split(), *names.split()]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)
    site = (DEPLOY / "nginx.conf").read_text()
    for old, new in {
        "server 127.0.0.1:8642;": " ".join(f"server {server};" for server in servers),
        "listen 443": f"listen 127.0.0.1:{port}",
        "/etc/letsencrypt/live/table.example.org": str(folder),
    }.items():
        assert old in site
        site = site.replace(old, new)
    (folder / "nginx.conf").write_text(_NGINX.format(site=site))
    command = [_program("nginx"), "-p", folder, "-c", folder / "nginx.conf", "-e", "stderr"]
    return command, {}, folder / "fullchain.pem"


KINDS = {"caddy": _caddy, "nginx": _nginx}


@contextmanager
def behind(kind, folder, *served):
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command, env, root = KINDS[kind](folder, port, [f"127.0.0.1:{each.port}" for each in served])
    with (folder / "log").open("w") as log:
        process = subprocess.Popen(command, cwd=folder, env=env, stdout=log, stderr=log)
    try:
        yield _once_up(f"https://localhost:{port}", root, folder / "log")
    finally:
        process.kill()
        process.wait()


def _once_up(url, root, log):
    for _ in range(600):
        with suppress(OSError, httpx.TransportError):
            proxy = Proxy(url, ssl.create_default_context(cafile=root))
            with proxy.client() as client:
                assert client.get("/health").json() == {"status": "ok"}
            return proxy
        time.sleep(0.1)
    raise AssertionError(log.read_text())
