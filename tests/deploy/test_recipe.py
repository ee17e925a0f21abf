"""The commands of the systemd units, and the restore, in a folder of their own."""

import os
import re
import shlex
import subprocess
import sys
import time

from tests.deploy.proxies import DEPLOY
from tests.web.serving import Served


def commands_of(unit, folder):
    text = (DEPLOY / unit).read_text().replace("/var/lib/dantian", str(folder))
    text = text.replace("/opt/dantian/.venv/bin/dantian", f"{sys.executable} -m dantian")
    text = text.replace("${DANTIAN_HOST}", "table.example.org")
    return [shlex.split(line) for line in re.findall(r"^ExecStart=(.*)", text, re.MULTILINE)]


def restore(backup, database):
    return subprocess.run([DEPLOY / "restore", backup, database], capture_output=True, text=True)


def test_a_days_backup_can_be_restored_after_a_crash(tmp_path, monkeypatch):
    database, backups = tmp_path / "campaigns.db", tmp_path / "backups"
    monkeypatch.setenv("DANTIAN_DB", str(database))
    backups.mkdir()
    for name, days in (("dantian-old.db", 32), ("dantian-recent.db", 29), ("mine.db", 99)):
        (backups / name).touch()
        os.utime(backups / name, (time.time() - days * 86_400,) * 2)
    (serve,) = commands_of("dantian.service", tmp_path)
    flags = serve[serve.index("serve") + 1 :]

    with Served(str(database), *flags) as served:
        assert served.process.stdout.readline().strip() == (
            f"https://table.example.org/join#{served.token}"
        )
        path = served.campaign("ki", "Ren: join pl 1500")
        player = served.invite(path, "player", "Ren")["token"]
        kept = served.lines(path)
        for command in commands_of("dantian-backup.service", tmp_path):
            subprocess.run(command, check=True, capture_output=True)
        served.say(path, "remove Ren")
        served.process.kill()
    (backup,) = backups.glob("dantian-2*.db")
    assert {file.name for file in backups.iterdir()} == {
        backup.name,
        "dantian-recent.db",
        "mine.db",
    }

    assert "Nothing was changed" in restore(backups / "mine.db", database).stderr
    assert restore(backup, database).returncode == 0
    with Served(str(database), *flags) as served:
        assert served.lines(path) == kept
        assert served.client(player).get(path).json()["characters"][0]["name"] == "Ren"
    (aside,) = tmp_path.glob("campaigns.db.before-*")
    with Served(str(aside / "campaigns.db")) as served:
        assert served.lines(path) == [*kept, "remove Ren"]
