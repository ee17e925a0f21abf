import pytest

from tests.support import Play

YAN = (
    "Yan: join perception 4, dexterity 4, intelligence 2, charisma 1, wits 2, di tan 3, "
    "tieh tan 4, hou tan 1, yang 4, yin 7, yugen 20, willpower 2"
)


@pytest.fixture
def play():
    """The caster of the text's examples, with no Fortunes, and someone to cast on."""
    return Play("ichih", f"{YAN}\nMei: join shui tan 2, strength 3, yugen 5")
