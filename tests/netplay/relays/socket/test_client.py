"""Proxies, and the name given to each way of not connecting."""

import asyncio
import socket
import urllib.request

import pytest
from aiohttp import web

from netplay.relays.faults import Cause
from netplay.trouble import Remedy
from tests.netplay.relays.fakes import FakeBroker, FakeNostr, proxy_to, tcp_server
from tests.netplay.relays.players import finding_for, player
from tools.servers import Mosquitto


@pytest.mark.parametrize(("variable", "scheme"), [("HTTPS_PROXY", "http://"), ("https_proxy", "")])
async def test_a_proxy_is_used_with_its_login(tls, trusted, monkeypatch, variable, scheme):
    async with FakeBroker(tls) as broker, proxy_to(broker, login="me:s@cret") as (address, tunnels):
        monkeypatch.setenv(variable, f"{scheme}me:s%40cret@{address}")
        assert (await finding_for(broker.url)).fault is None
    assert tunnels == [f"127.0.0.1:{broker.port}"]


async def test_a_proxys_login_may_hold_any_letter(tls, trusted, monkeypatch):
    async with FakeBroker(tls) as broker, proxy_to(broker, login="zoë:密:码") as (address, _):
        monkeypatch.setenv("HTTPS_PROXY", f"http://zo%C3%AB:密:码@{address}")
        assert (await finding_for(broker.url)).fault is None


@pytest.mark.parametrize("answer", [b"SSH-2.0\r\n\r\n", b""])
async def test_what_is_no_proxy_is_named(monkeypatch, closed_port, answer):
    async def serve(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(answer)
        writer.close()

    async with tcp_server(serve) as port:
        monkeypatch.setenv("HTTPS_PROXY", f"http://127.0.0.1:{port}")
        assert (await finding_for(f"mqtt+wss://127.0.0.1:{closed_port}")).fault.cause is Cause.PROXY


async def test_a_proxy_whose_own_certificate_is_not_trusted_is_named(tls, monkeypatch):
    async with FakeBroker(tls) as broker, proxy_to(broker, tls=tls) as (address, _):
        monkeypatch.setenv("HTTPS_PROXY", f"https://{address}")
        fault = (await finding_for(broker.url)).fault
    assert fault.cause is Cause.PROXY and "certificate not trusted" in str(fault)


async def test_no_proxy_and_plain_ws_go_round_the_proxy(tls, trusted, monkeypatch):
    async with FakeBroker(tls) as secure, FakeBroker() as plain, proxy_to(secure) as (address, tunnels):
        monkeypatch.setenv("HTTPS_PROXY", f"http://{address}")
        assert (await finding_for(plain.url)).fault is None
        monkeypatch.setenv("NO_PROXY", "example.org, 127.0.0.1")
        assert (await finding_for(secure.url)).fault is None
    assert tunnels == []


async def test_a_proxy_does_not_turn_verification_off(tls, monkeypatch):
    async with FakeBroker(tls) as broker, proxy_to(broker) as (address, _):
        monkeypatch.setenv("HTTPS_PROXY", f"http://{address}")
        assert (await finding_for(broker.url)).fault.cause is Cause.CERTIFICATE


@pytest.mark.parametrize(
    ("proxy", "words"),
    [
        ("http://me:secret@{address}", "refused the login"),
        ("http://me:secret@127.0.0.1:{closed}", "cannot be reached"),
        ("http://me:secret@127.0.0.1:port", "not valid"),
        ("socks5://me:secret@{address}", "only http://"),
    ],
)
async def test_a_failed_proxy_is_named_without_its_password(tls, monkeypatch, closed_port, proxy, words):
    async with FakeBroker(tls) as broker, proxy_to(broker, login="me:other") as (address, _):
        monkeypatch.setenv("HTTPS_PROXY", proxy.format(address=address, closed=closed_port))
        fault = (await finding_for(broker.url)).fault
    assert fault.cause is Cause.PROXY and words in str(fault) and "secret" not in str(fault)


@pytest.mark.parametrize(
    "system",
    [
        {"socks": "socks://127.0.0.1:9", "http": "socks4://127.0.0.1:9", "https": "socks4://127.0.0.1:9"},
        {"socks": "http://127.0.0.1:9"},
    ],
    ids=["Windows", "macOS"],
)
async def test_the_systems_socks_proxy_is_passed_over_and_named_if_that_fails(
    tls, trusted, monkeypatch, closed_port, system
):
    closed = f"mqtt+wss://127.0.0.1:{closed_port}/mqtt"
    assert "SOCKS" not in str((await finding_for(closed)).fault)
    monkeypatch.setattr(urllib.request, "getproxies", lambda: system)
    async with FakeBroker(tls) as broker:
        assert (await finding_for(broker.url)).fault is None
    fault = (await finding_for(closed)).fault
    assert fault.cause is Cause.REFUSAL and "SOCKS" in str(fault) and "HTTPS_PROXY" in fault.advice


async def test_a_name_is_looked_up(tls, trusted):
    async with FakeBroker(tls) as broker:
        assert (await finding_for(broker.url.replace("127.0.0.1", "localhost"))).fault is None


async def test_an_unknown_name_is_named(monkeypatch):
    def unknown(*_):
        raise socket.gaierror(socket.EAI_NONAME, "Name or service not known")

    monkeypatch.setattr(socket, "getaddrinfo", unknown)
    assert (await finding_for("mqtt+ws://relay.invalid")).fault.cause is Cause.NAME


@pytest.mark.parametrize(
    ("status", "cause"),
    [(200, Cause.NOT_A_RELAY), (401, Cause.LOGIN), (429, Cause.RATE_LIMIT), (502, Cause.REFUSAL)],
)
async def test_a_web_servers_answer_is_named(status, cause):
    async with FakeBroker() as server:
        server.response = lambda: web.Response(status=status)
        assert (await finding_for(server.url)).fault.cause is cause


async def test_a_redirect_is_not_followed():
    async with FakeBroker() as server, FakeBroker() as elsewhere:
        server.response = lambda: web.Response(status=302, headers={"Location": elsewhere.url[5:]})
        assert "redirect" in str((await finding_for(server.url)).fault)
    assert elsewhere.visits == []


async def test_wss_to_a_plain_port_is_named():
    async with FakeNostr() as relay:
        assert (await finding_for(relay.url.replace("+ws", "+wss"))).fault.cause is Cause.TLS


async def test_a_login_refused_by_a_broker_without_tls_is_named(mosquitto_installed):
    with Mosquitto(settings="allow_anonymous false") as broker:
        fault = (await finding_for(broker.url)).fault
    assert fault.cause is Cause.LOGIN and fault.advice is Remedy.LOG_IN


async def test_the_reset_that_windows_logs_on_closing_is_not_printed_but_other_errors_are(caplog):
    def _call_connection_lost():
        raise ConnectionResetError("reset by the relay")

    async with FakeBroker() as broker, player(broker):
        asyncio.get_running_loop().call_soon(_call_connection_lost)
        asyncio.get_running_loop().call_soon(int, "a bug")
    assert "a bug" in caplog.text and "reset by the relay" not in caplog.text


@pytest.mark.parametrize(("answer", "cause"), [(b"SSH-2.0\r\n", Cause.NOT_A_RELAY), (b"", Cause.CLOSED)])
async def test_what_is_no_web_server_is_named(answer, cause):
    async def serve(reader, writer):
        await reader.readuntil(b"\r\n\r\n")
        writer.write(answer)
        writer.close()

    async with tcp_server(serve) as port:
        assert (await finding_for(f"mqtt+ws://127.0.0.1:{port}")).fault.cause is cause


async def test_a_proxy_may_itself_be_reached_over_tls(tls, trusted, monkeypatch):
    async with FakeBroker(tls) as broker, proxy_to(broker, tls=tls) as (address, tunnels):
        monkeypatch.setenv("HTTPS_PROXY", f"https://{address}")
        assert (await finding_for(broker.url)).fault is None
    assert len(tunnels) == 1


async def test_the_next_address_is_tried_and_a_refusal_by_all_is_named(monkeypatch, closed_port):
    async with FakeBroker() as broker:
        addresses = [(socket.AF_INET, socket.SOCK_STREAM, 6, "", ("127.0.0.1", closed_port))] * 2
        monkeypatch.setattr(socket, "getaddrinfo", lambda *_: addresses)
        assert (await finding_for("mqtt+ws://relay.invalid")).fault.cause is Cause.REFUSAL
        addresses.append((*addresses[0][:4], ("127.0.0.1", broker.port)))
        assert (await finding_for("mqtt+ws://relay.invalid")).fault is None
