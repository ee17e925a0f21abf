"""Web Push's keys and ciphers. They take 7 MB, so only a server that uses them loads them."""

from base64 import urlsafe_b64decode, urlsafe_b64encode
from collections.abc import Mapping

import http_ece
from cryptography.hazmat.primitives.asymmetric import ec
from cryptography.hazmat.primitives.serialization import Encoding, PublicFormat
from py_vapid import Vapid

from dantian.campaigns import Campaigns, InvalidError

_KEY = "notify/push-key"


def public_key(store: Campaigns) -> str:
    point = _vapid(store).public_key.public_bytes(Encoding.X962, PublicFormat.UncompressedPoint)
    return urlsafe_b64encode(point).decode().rstrip("=")


def signed(store: Campaigns, claims: Mapping[str, object]) -> dict[str, str]:
    """The headers that vouch for a message."""
    return dict(_vapid(store).sign(claims))


def encrypted(data: bytes, target: Mapping[str, str]) -> bytes:
    ours = ec.generate_private_key(ec.SECP256R1())
    try:
        theirs, secret = (urlsafe_b64decode(f"{target[name]}==") for name in ("p256dh", "auth"))
        return bytes(http_ece.encrypt(data, private_key=ours, dh=theirs, auth_secret=secret))
    except (ValueError, http_ece.ECEException):
        raise InvalidError("The browser's keys are damaged. Choose this way again.") from None


def _vapid(store: Campaigns) -> Vapid:
    """Every subscription is bound to it, so all servers of a database share the first."""
    if store.notes.get(_KEY) is None:
        made = Vapid()
        made.generate_keys()
        store.notes.put_if_absent(_KEY, made.private_pem().decode())
    vapid = Vapid.from_pem(store.notes.get(_KEY).encode())
    vapid.conf["no-strict"] = True  # its check of our contact knows no bare IP address
    return vapid
