import pytest

from tests.support import Play


@pytest.fixture
def duel():
    """Ren, PL 1,000, posts first; then Mara, PL 2,000."""
    return Play("ki", "Ren: join pl 1000\nMara: join pl 2000\nfight")
