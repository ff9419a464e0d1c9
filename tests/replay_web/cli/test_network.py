import socket

import ifaddr
import pytest

from replay_web.cli.network import Address, listen, ranked, served_addresses

LAPTOPS = {
    "Windows with VirtualBox": {
        "192.168.56.1": "VirtualBox Host-Only Ethernet Adapter",
        "172.25.96.1": "Hyper-V Virtual Ethernet Adapter",
        "10.20.3.77": "Intel(R) Wi-Fi 6 AX201 160MHz",
    },
    "Windows with VMware and a proxy": {
        "192.168.80.1": "VMware Virtual Ethernet Adapter for VMnet8",
        "198.18.0.5": "Meta Tunnel",
        "169.254.7.9": "Microsoft Wi-Fi Direct Virtual Adapter",
        "172.16.9.31": "Realtek PCIe GbE Family Controller",
    },
    "macOS on a VPN": {"10.8.0.6": "utun3", "192.168.64.1": "bridge100", "172.20.10.4": "en0"},
    "Linux with Docker": {
        "127.0.0.1": "lo",
        "172.17.0.1": "docker0",
        "192.168.122.1": "virbr0",
        "2001:db8::7": "wlp2s0",
        "10.1.4.20": "enp3s0",
        "10.9.8.7": "wlp2s0",
    },
    "a laptop that is the hotspot": {"192.168.56.1": "Ethernet 2", "192.168.137.1": "Ethernet 3"},
}


@pytest.mark.parametrize("laptop", LAPTOPS)
def test_the_address_that_phones_reach_comes_first(laptop):
    addresses = [Address(*each) for each in LAPTOPS[laptop].items()]
    assert ranked(addresses)[0] == addresses[-1]


@pytest.fixture
def adapters(monkeypatch):
    ips = [("127.0.0.1", "lo"), ("10.9.8.7", "wlan0"), (("2001:db8::7", 0, 0), "wlan0")]
    found = [ifaddr.Adapter(name, name, [ifaddr.IP(ip, 24, name)]) for ip, name in ips]
    monkeypatch.setattr(ifaddr, "get_adapters", lambda: found)


@pytest.mark.parametrize(("host", "expected"), [("127.0.0.1", []), ("0.0.0.0", ["10.9.8.7"])])
def test_only_addresses_that_are_served_are_offered(adapters, host, expected):
    with listen(host, 0) as listener:
        assert [each.ip for each in served_addresses(listener)] == expected


@pytest.mark.skipif(not socket.has_dualstack_ipv6(), reason="This machine has no IPv6.")
def test_every_ipv6_address_serves_ipv4_too_or_offers_none(adapters, monkeypatch):
    with listen("::", 0) as listener:
        assert [each.ip for each in served_addresses(listener)] == ["10.9.8.7", "2001:db8::7"]
        socket.create_connection(("127.0.0.1", listener.getsockname()[1])).close()
    monkeypatch.setattr(socket, "has_dualstack_ipv6", lambda: False)
    with listen("::", 0) as listener:
        assert [each.ip for each in served_addresses(listener)] == ["2001:db8::7"]


def test_the_host_picks_another_address(tmp_path, monkeypatch, capsys):
    from replay_web.cli import main, serve

    monkeypatch.delenv("HUAPAI_DATABASE_URL", raising=False)
    found = [Address("10.9.8.7", "wlan0"), Address("192.168.3.4", "eth0")]
    monkeypatch.setattr(serve, "served_addresses", lambda _: found)
    monkeypatch.setattr(serve, "start_features", lambda *_: None)
    monkeypatch.setattr(serve.signal, "signal", lambda *_: None)
    pages = []

    class OnePage:
        def __init__(self, app, make_app, workers):
            self.apps = app, make_app()

        def run(self, listener, when_ready):
            when_ready()
            pages.append(self.apps[1].test_client().get("/").text)
            for app in self.apps:
                app.extensions["database"].dispose()

    monkeypatch.setattr(serve, "Server", OnePage)
    command = ["serve", "--lang", "en", "--port", "0", "--data", str(tmp_path), "--advertise"]
    assert main([*command, "192.168.3.4"]) == 0
    printed = capsys.readouterr().out
    assert "On your network: http://192.168.3.4:" in printed
    assert "--advertise 10.9.8.7  (wlan0)" in printed
    assert 'data-origin="http://192.168.3.4:' in pages[0]
    assert main([*command, "192.168.3.5"]) == 1
    assert "one of these: 10.9.8.7, 192.168.3.4" in capsys.readouterr().err
