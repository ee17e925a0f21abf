"""Installs Dantian as a user would, outside the checkout, and plays each game with it.

    python .ci/try_install.py SOURCE

SOURCE is anything that pip takes: a wheel, a folder or a git URL.
"""

import json
import os
import re
import subprocess
import sys
import tempfile
import urllib.request
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
_DIRECT = urllib.request.build_opener(urllib.request.ProxyHandler({}))


def fetch(url: str, token: str, body: object = None) -> str:
    headers = {"Authorization": f"Bearer {token}", "Content-Type": "application/json"}
    data = None if body is None else json.dumps(body).encode()
    with _DIRECT.open(urllib.request.Request(url, data, headers), timeout=60) as answer:
        return answer.read().decode()


def try_the_web_table(url: str, token: str) -> None:
    for game in ("ki", "lone-wolf", "ichih"):
        made = json.loads(fetch(f"{url}/api/v1/campaigns", token, {"game": game, "example": True}))
        page = fetch(f"{url}/t/{made['id']}", token)
        assets = re.findall(r'(?:href|src)="(/static/[^"]+)"', page)
        assert f"/static/games/{game}/style.css" in assets
        assert all(fetch(url + asset, token) for asset in assets)
        assert "data-option" in fetch(f"{url}/t/{made['id']}/parts/moves?follow=true", token)
        assert fetch(f"{url}/api/v1/campaigns/{made['id']}/lines", token, {"line": "library"})


def main(source: str, home: Path) -> None:
    venv.create(home / "venv", with_pip=True)
    programs = home / "venv" / ("Scripts" if os.name == "nt" else "bin")
    pip = [programs / "python", "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    subprocess.run([*pip, "-c", ROOT / "constraints.txt", source], check=True)
    dantian = programs / "dantian"
    os.chdir(home)
    os.environ["DANTIAN_DB"] = str(home / "campaigns.db")
    for script in (ROOT / "examples" / "scripts").glob("*.txt"):
        subprocess.run([dantian, "run", script], check=True, stdout=subprocess.DEVNULL)
    missing = subprocess.run([dantian, "discord"], capture_output=True, text=True)
    assert ".[discord]" in missing.stderr, missing.stderr
    with subprocess.Popen(
        [dantian, "serve", "--port", "0"], stdout=subprocess.PIPE, text=True
    ) as server:
        try:
            link = next(line.strip() for line in server.stdout if "/join#" in line)
            try_the_web_table(*link.split("/join#"))
        finally:
            server.terminate()
    os.chdir(ROOT)
    print("The installed package referees and serves all three games.")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(sys.argv[1], Path(folder))
