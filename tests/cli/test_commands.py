from tests.posts.threads import DUEL, irc
from tests.support import dantian


def test_strict_fails_what_could_not_be_verified():
    secretive = irc([*DUEL, ("gm1", "[[ secret line ]]")])
    assert dantian("check", "-", stdin=secretive).returncode == 0
    assert dantian("check", "-", "--strict", stdin=secretive).returncode == 1
    assert dantian("check", "-", "--strict", stdin=irc(DUEL)).returncode == 0


def test_a_later_page_alone_is_told_what_it_needs():
    assert "--campaign NAME" in dantian("check", "-", stdin=irc(DUEL[4:])).stdout


def test_a_backup_makes_its_folder(tmp_path):
    for _ in range(2):
        assert dantian("backup", tmp_path / "Backups", "--db", tmp_path / "x.db").returncode == 0
        (copy,) = (tmp_path / "Backups").glob("dantian-*.db")
        copy.unlink()


def test_help_is_a_command_too():
    assert dantian("help", "check").stdout == dantian("check", "--help").stdout != ""
