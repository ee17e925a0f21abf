from contextlib import closing

import pytest

from tests.notify.stand_in import StandIn, certify


@pytest.fixture
def certificate(tmp_path, monkeypatch):
    certify(path := tmp_path / "stand-in.pem")
    monkeypatch.setenv("SSL_CERT_FILE", str(path))
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.setenv(name, "*")
    return path


@pytest.fixture
def service(certificate):
    with closing(StandIn(certificate)) as service:
        yield service


@pytest.fixture
def stranger(certificate):
    """A second one, which is not on the server's list."""
    with closing(StandIn(certificate)) as service:
        yield service
