"""Listening on an address, and finding the ones at which phones can reach this machine."""

import errno
import re
import socket
from collections.abc import Iterable
from ipaddress import ip_address, ip_network
from typing import Final, NamedTuple

import ifaddr

from schemas.errors import HuapaiError
from schemas.messages import Message

#: Adapters of virtual machines, containers and VPNs, as Linux, macOS and Windows name them.
_VIRTUAL: Final = re.compile(
    r"^(vbox|vmnet|vnic|virbr|docker|podman|cni|lx[cd]|br-|bridge|veth|u?tun|tap|wg|zt|ppp|ipsec)"
    r"|virtualbox|vmware|hyper-v|parallels|tailscale|zerotier|wireguard|wintun|vpn|bluetooth",
    re.IGNORECASE,
)
_WIRELESS: Final = re.compile(r"^wl|^en0$|wi-?fi|wireless|wlan|802\.11|无线", re.IGNORECASE)
#: VirtualBox's and Parallels' own networks, Tailscale's, and the one that proxy programs use.
_VIRTUAL_NETWORKS: Final = tuple(
    map(ip_network, ("192.168.56.0/24", "10.211.55.0/24", "100.64.0.0/10", "198.18.0.0/15"))
)


class Address(NamedTuple):
    ip: str
    #: The name of its network adapter.
    adapter: str


def listen(host: str, port: int) -> socket.socket:
    """On "::" this takes IPv4 too, where the system can."""
    try:
        listener = socket.create_server(
            (host, port),
            family=socket.AF_INET6 if ":" in host else socket.AF_INET,
            backlog=2048,
            dualstack_ipv6=host == "::" and socket.has_dualstack_ipv6(),
        )
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            problem = Message(
                "Port {port} is in use, perhaps by another huapai. "
                "Stop that program, or choose another port with --port.",
                port=port,
            )
        else:
            problem = Message(
                "This machine cannot listen on {host}, port {port}. "
                "Choose another address with --host or another port with --port.",
                host=host,
                port=port,
            )
        raise HuapaiError(problem) from None
    # Connections inherit both. The first finds out that a phone has left the network, and without
    # the second a body would wait for its headers to be acknowledged.
    listener.setsockopt(socket.SOL_SOCKET, socket.SO_KEEPALIVE, 1)
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def served_addresses(listener: socket.socket) -> list[Address]:
    """The addresses at which other devices can reach the listener, the likeliest first."""
    bound = ip_address(listener.getsockname()[0])
    versions = {bound.version}
    if bound.version == 6 and not listener.getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY):
        versions.add(4)
    own = (
        Address(ip.ip if isinstance(ip.ip, str) else ip.ip[0], adapter.nice_name)
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
    )
    return ranked(
        each
        for each in own
        if (ip := ip_address(each.ip)) == bound or (bound.is_unspecified and ip.version in versions)
    )


def ranked(addresses: Iterable[Address]) -> list[Address]:
    """Those that another device may reach, the likeliest first."""

    def doubts(address: Address) -> tuple[bool, ...]:
        ip = ip_address(address.ip)
        return (
            bool(_VIRTUAL.search(address.adapter)) or any(ip in net for net in _VIRTUAL_NETWORKS),
            ip.version == 6,
            # The first address of a network is its router's, so this machine made that network.
            address.ip.endswith(".1"),
            not _WIRELESS.search(address.adapter),
        )

    def is_local(address: Address) -> bool:
        ip = ip_address(address.ip)
        return ip.is_loopback or ip.is_link_local

    return sorted((each for each in addresses if not is_local(each)), key=doubts)


def url_of(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"
