"""The campaign service, which every front end calls. See docs/hosting.md."""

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
from dantian.campaigns.service import Campaigns, Summary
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
