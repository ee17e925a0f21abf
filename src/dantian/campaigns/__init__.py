"""The campaign service, which every front end calls. See docs/programmers/python.md."""

from dantian.campaigns.batch import Batch
from dantian.campaigns.campaign import Campaign
from dantian.campaigns.errors import (
    BusyError,
    InvalidError,
    NameTakenError,
    NewerReleaseError,
    NotFoundError,
    Stale,
    StoreError,
)
from dantian.campaigns.service import Campaigns
from dantian.campaigns.sql.campaigns import Summary
from dantian.campaigns.sql.invitations import Invitation
from dantian.campaigns.sql.notes import Notes

__all__ = [
    "Batch",
    "BusyError",
    "Campaign",
    "Campaigns",
    "InvalidError",
    "Invitation",
    "NameTakenError",
    "NewerReleaseError",
    "NotFoundError",
    "Notes",
    "Stale",
    "StoreError",
    "Summary",
]
