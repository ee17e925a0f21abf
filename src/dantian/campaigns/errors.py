"""What can go wrong in the service. Each message names the cause and the way out."""

from dantian.core.refusal import Refusal


class StoreError(Exception):
    """The store could not do what was asked, and nothing in it was harmed."""


class NotFoundError(StoreError):
    """There is no such campaign or invitation."""


class NameTakenError(StoreError):
    """Another campaign has that name."""


class InvalidError(StoreError):
    """A name or a file that the caller gave cannot be used."""


class BusyError(StoreError):
    """Another writer kept its lock for too long. Trying again may work."""


class NewerReleaseError(StoreError):
    """The data is from a later release of Dantian."""

    def __init__(self, what: str) -> None:
        super().__init__(
            f"{what} was written by a newer release of Dantian, and is left as it is. "
            "Upgrade Dantian to open it."
        )


class Stale(Refusal):
    """The table has moved on since the version that a line was made against."""

    kind = "stale"
    heading = "Too late"
