import pytest
from sqlalchemy import create_engine

from dantian.campaigns import Campaigns
from dantian.campaigns.sql import engines


@pytest.fixture
def sqlite(tmp_path):
    return str(tmp_path / "campaigns.db")


@pytest.fixture(params=["sqlite", "postgres"])
def db(request):
    return request.getfixturevalue(request.param)


@pytest.fixture
def store(db):
    with Campaigns(db) as store:
        yield store


@pytest.fixture
def other(db, store):
    """The same database as another process has it, with no cache in common."""
    with Campaigns(db) as other:
        yield other


@pytest.fixture
def campaign(store):
    campaign = store.create("Saga", "ki")
    campaign.play("Ren: join pl 1500")
    campaign.play("Mara: join pl 2000")
    return campaign


@pytest.fixture
def sql(db):
    """Runs a statement behind the service's back."""
    engine = create_engine(engines.locate(db))

    def run(statement):
        with engine.begin() as connection:
            result = connection.exec_driver_sql(statement)
            return result.all() if result.returns_rows else None

    run.engine = engine
    yield run
    engine.dispose()
