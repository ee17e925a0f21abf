"""How the server is reached, and how much it takes on."""

import ipaddress
import socket
from dataclasses import dataclass
from functools import cached_property
from urllib.parse import urlsplit


@dataclass(frozen=True)
class Settings:
    db: str | None = None
    host: str = "127.0.0.1"
    port: int = 8642
    public_url: str = ""
    """Where players far away reach the server, through a tunnel or a proxy."""
    extra_hosts: tuple[str, ...] = ()
    requests_a_second: int = 400
    """For one address. It may save up five seconds' worth."""
    most_streams: int = 2_000
    most_streams_a_seat: int = 100
    heartbeat: float = 20
    """Seconds between signs of life on a stream, at each of which its seat is checked again."""
    busy_at: int = 80
    """Changes and panels to draw in a second, from which a second process helps. With 0, never."""
    notify_hosts: tuple[str, ...] = ("usual",)
    """Where notifications may be posted."""

    @cached_property
    def names(self) -> frozenset[str]:
        """The host names to answer to. Any other could be a stranger's, pointed at this machine."""
        machine = socket.gethostname()
        public = urlsplit(self.public_url).hostname or "localhost"
        names = ("localhost", self.host, machine, f"{machine}.local", public, *self.extra_hosts)
        return frozenset(name.lower() for name in names)

    def answers_to(self, name: str) -> bool:
        return name in self.names or _address(name) is not None

    @property
    def own_url(self) -> str:
        """Where the owner's browser finds the server."""
        address = _address(self.host)
        return self._url("localhost" if address and address.is_unspecified else self.host)

    def nearby_urls(self) -> list[str]:
        """Where a phone on the same network finds it: nowhere, while it listens on loopback."""
        address = _address(self.host)
        if self.host == "localhost" or (address and address.is_loopback):
            return []
        if not (address and address.is_unspecified):
            return [self._url(self.host)]
        import ifaddr  # it loads the system's own library, which a browser lacks

        found = (ip.ip for adapter in ifaddr.get_adapters() for ip in adapter.ips if ip.is_IPv4)
        usable = {str(ip) for ip in found if not str(ip).startswith(("127.", "169.254."))}
        # Home routers hand out 192.168; the others are more often a VPN or a container.
        return [
            self._url(ip)
            for ip in sorted(usable, key=lambda ip: (not ip.startswith("192.168."), ip))
        ]

    def _url(self, host: str) -> str:
        return f"http://{f'[{host}]' if ':' in host else host}:{self.port}"


def _address(name: str) -> ipaddress.IPv4Address | ipaddress.IPv6Address | None:
    try:
        return ipaddress.ip_address(name)
    except ValueError:
        return None
