"""A real `dantian serve` on loopback, for tests and benchmarks."""

import json
import re
import subprocess
import sys
import tempfile

import httpx


class Served:
    def __init__(self, db, *flags, port=0):
        self.errors = tempfile.TemporaryFile()  # noqa: SIM115 - closed by stop
        self.db = db
        command = [
            sys.executable,
            "-m",
            "dantian",
            "serve",
            "--port",
            str(port),
            "--db",
            db,
            *flags,
            *("--notify-host", "none"),  # so that no test can post anywhere but to its own stand-in
        ]
        self.process = subprocess.Popen(
            command, stdout=subprocess.PIPE, stderr=self.errors, text=True
        )
        found = None
        for line in self.process.stdout:
            if found := re.search(r"(http://\S+:(\d+))/join#(\S+)", line):
                break
        assert found, self.stop()
        self.url, self.port, self.token = found[1], int(found[2]), found[3]
        self.owner = self.client(self.token)

    def client(self, token=None):
        headers = {"Authorization": f"Bearer {token}"} if token else {}
        return httpx.Client(
            base_url=f"{self.url}/api/v1", headers=headers, timeout=60, trust_env=False
        )

    def campaign(self, game, script="", **more):
        """Gives the new campaign's path in the API."""
        made = self.owner.post("/campaigns", json={"game": game, **more}).raise_for_status()
        path = f"/campaigns/{made.json()['id']}"
        for line in script.splitlines():
            self.say(path, line)
        return path

    def say(self, path, line):
        answer = self.owner.post(f"{path}/lines", json={"line": line})
        assert answer.status_code == 200, answer.text
        return answer.json()["ruling"]

    def lines(self, path, after=0):
        """What the log holds."""
        page = self.owner.get(f"{path}/log", params={"after": after, "limit": 500})
        return [ruling["line"] for ruling in page.raise_for_status().json()["rulings"]]

    def version(self, path):
        return self.owner.get(path).raise_for_status().json()["version"]

    def invite(self, path, role, *characters, name=""):
        seat = {"role": role, "name": name, "characters": characters}
        return self.owner.post(f"{path}/invitations", json=seat).raise_for_status().json()

    def stop(self):
        """Gives all that it logged."""
        self.process.terminate()
        self.process.wait(30)
        self.process.stdout.close()
        with self.errors:
            self.errors.seek(0)
            return self.errors.read().decode()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        logged = self.stop()
        assert not logged, logged


def changes(lines):
    """The data of each `change` among the lines of an event stream."""
    for line in lines:
        if line == "event: change":
            yield json.loads(next(lines).removeprefix("data: "))
