import asyncio
from contextlib import AsyncExitStack
from urllib.parse import urlsplit

import aiohttp
import pytest
from amqtt.client import MQTTClient

from netplay.relays.mqtt import packets
from netplay.relays.socket import lan
from netplay.relays.socket.lan import MOST_CLIENTS, serve_lan
from netplay.trouble import Kind, Trouble
from tests.netplay.relays.players import TOPIC, finding_for, player
from tools.servers import free_port


@pytest.fixture
async def url():
    async with serve_lan("127.0.0.1:0") as url:
        yield url


async def test_two_players_meet_on_their_own_topics(url):
    async with player(url) as ann, player(url, topics=["dd/bob"]) as bob:
        ann.pool.publish("dd/bob", bytes(32 * 1024))
        bob.pool.publish(TOPIC, b"hello")
        await asyncio.gather(ann.hears(b"hello"), bob.hears(bytes(32 * 1024)))
    assert len(ann.messages) == len(bob.messages) == 1


async def test_another_makers_mqtt_client_can_use_it(url):
    client = MQTTClient(config={"auto_reconnect": False})
    await client.connect(url.removeprefix("mqtt+"))
    await client.subscribe([(TOPIC, 0)])
    await client.ping()
    await client.publish(TOPIC, b"hello")
    assert (await client.deliver_message()).data == b"hello"
    await client.unsubscribe([TOPIC])
    await client.disconnect()


async def test_a_resumed_host_serves_the_same_url_and_its_guest_returns():
    async with AsyncExitStack() as guests:
        async with serve_lan("127.0.0.1:0") as url:
            bob = await guests.enter_async_context(player(url))
        async with serve_lan(urlsplit(url).netloc) as again:
            await bob.until(lambda: len(bob.ups) == 2)
    assert again == url


async def test_no_address_means_the_machines_own(monkeypatch):
    monkeypatch.setattr(lan, "own_address", lambda: "127.0.0.1")
    async with serve_lan("") as url:
        assert url.startswith("mqtt+ws://127.0.0.1:")


async def test_a_port_in_use_is_named(url):
    with pytest.raises(Trouble, match=f"Port {urlsplit(url).port} is in use"):
        await serve_lan(urlsplit(url).netloc).__aenter__()


@pytest.mark.parametrize("address", ["127.0.0.1:port", "127.0.0.1:99999", "127.0.0.1/24", "[::1", "ws://x"])
async def test_a_bad_address_is_refused_with_an_example(address):
    with pytest.raises(Trouble, match="as in --lan") as caught:
        await serve_lan(address).__aenter__()
    assert caught.value.kind is Kind.USAGE


async def test_a_browser_is_told_what_this_is(url):
    async with aiohttp.ClientSession() as session, session.get(url.replace("mqtt+ws", "http")) as answer:
        assert "Deepdraft relay" in await answer.text()


async def test_junk_from_one_guest_troubles_nobody_else_and_prints_nothing(url, caplog):
    async with player(url) as ann, aiohttp.ClientSession() as session:
        stranger = await session.ws_connect(url.removeprefix("mqtt+"), protocols=["mqtt"])
        await stranger.send_bytes(b"\xff" * 9)
        assert (await stranger.receive()).type is aiohttp.WSMsgType.CLOSE
        assert (await finding_for(url.replace("+ws", "+wss"))).fault
        async with session.get(url.replace("mqtt+ws", "http"), headers={"Sec-WebSocket-Protocol": "mqtt"}):
            ann.pool.publish(TOPIC, b"still here")
        await ann.hears(b"still here")
    assert caplog.text == ""


async def test_guests_are_bounded_and_silent_ones_make_room(url, clock):
    async with aiohttp.ClientSession() as session:
        crowd = [await session.ws_connect(url[5:], protocols=["mqtt"]) for _ in range(MOST_CLIENTS)]
        assert "503" in str((await finding_for(url)).fault)
        await clock.advance(12)
        assert (await finding_for(url)).fault is None
        await asyncio.gather(*(guest.close() for guest in crowd))


async def test_subscriptions_are_bounded_and_wildcards_refused(url):
    async with aiohttp.ClientSession() as session, session.ws_connect(url[5:], protocols=["mqtt"]) as guest:
        topics = ["#", *(f"t{number}" for number in range(257))]
        await guest.send_bytes(packets.connect("id", 60, None, None) + packets.subscribe(1, topics))
        await guest.receive_bytes()
        assert (await guest.receive_bytes())[5:] == b"\x80" + bytes(256) + b"\x80"


async def test_it_goes_on_listening_after_a_reset_during_accept(monkeypatch):
    """Windows' event loop raises this from the accept itself."""
    loop, resets = (
        asyncio.get_running_loop(),
        [OSError(22, "The specified network name is no longer available")],
    )
    accept = loop.sock_accept

    async def accept_or_fail(listener):
        if resets:
            raise resets.pop()
        return await accept(listener)

    monkeypatch.setattr(loop, "sock_accept", accept_or_fail)
    async with serve_lan("127.0.0.1:0") as url:
        assert ((await finding_for(url)).fault, resets) == (None, [])


async def test_the_usual_port_is_taken_while_it_is_free(monkeypatch):
    assert lan.USUAL_PORT == 4419
    monkeypatch.setattr(lan, "USUAL_PORT", free_port())
    async with serve_lan("127.0.0.1") as first, serve_lan("127.0.0.1") as second:
        assert urlsplit(first).port == lan.USUAL_PORT != urlsplit(second).port


PAGE = bytes(range(256)) * 12_000


class Builder:
    def __init__(self):
        self.calls, self.is_ready = [], True

    async def __call__(self, relay_url):
        self.calls.append(relay_url)
        await asyncio.sleep(0)
        if not self.is_ready:
            raise Trouble(Kind.FILE, "Run `deepdraft page`.")
        return PAGE


async def get(url, path, host="ada.local"):
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
    writer.write(f"GET {path} HTTP/1.1\r\nHost: {host}\r\n\r\n".encode())
    head, _, body = (await reader.read()).partition(b"\r\n\r\n")
    writer.close()
    return int(head.split()[1]), body


async def test_the_page_is_built_once_and_served_whole_under_any_name():
    async with serve_lan("127.0.0.1:0", builder := Builder()) as url:
        assert builder.calls == []
        answers = await asyncio.gather(*(get(url, path) for path in ("/", "/deepdraft.html", "/?from=chat")))
        assert answers == [(200, PAGE)] * 3 and builder.calls == [url]
        assert (await finding_for(url)).fault is None


@pytest.mark.parametrize(
    "path", ["/relay_config.toml", "/../pyproject.toml", "//etc/passwd", "/%2e%2e/", "/mqtt"]
)
async def test_nothing_else_is_served(path):
    async with serve_lan("127.0.0.1:0", builder := Builder()) as url:
        status, body = await get(url, path)
    assert (status, builder.calls) == (404, []) and body.startswith(b"This is a Deepdraft relay")


@pytest.mark.parametrize("path", ["/", "/deepdraft.html", "/?from=chat"])
async def test_a_link_whose_hash_sign_was_escaped_leads_to_the_page_with_its_fragment(path):
    fragment = "join=KQZT&relay=mqtt%2Bws://127.0.0.1:9/mqtt?utm_source=mail"
    async with serve_lan("127.0.0.1:0", Builder()) as url:
        reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
        writer.write(f"GET {path}%23{fragment} HTTP/1.1\r\nHost: a\r\n\r\n".encode())
        answer = (await reader.read()).decode()
        writer.close()
    assert answer.startswith("HTTP/1.1 302") and f"Location: /#{fragment}\r\n" in answer


async def test_a_page_that_is_not_ready_is_explained_and_served_once_it_is():
    async with serve_lan("127.0.0.1:0", builder := Builder()) as url:
        builder.is_ready = False
        status, body = await get(url, "/")
        assert status == 503 and b"deepdraft page" in body
        builder.is_ready = True
        assert await get(url, "/") == (200, PAGE)


async def test_a_browser_that_stops_reading_holds_up_nobody(caplog):
    async with serve_lan("127.0.0.1:0", Builder()) as url:
        _, stalled = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
        stalled.write(b"GET / HTTP/1.1\r\nHost: a\r\n\r\n")
        assert await get(url, "/") == (200, PAGE)
        stalled.transport.abort()
        assert (await finding_for(url)).fault is None
    assert caplog.text == ""


async def ask(url, request):
    reader, writer = await asyncio.open_connection("127.0.0.1", urlsplit(url).port)
    writer.write(request)
    answer = await reader.read()
    writer.close()
    return answer


async def test_head_gets_the_pages_headers_and_no_body():
    async with serve_lan("127.0.0.1:0", Builder()) as url:
        answer = await ask(url, b"HEAD / HTTP/1.1\r\nHost: a\r\n\r\n")
    head, _, body = answer.decode().partition("\r\n\r\n")
    assert head.startswith("HTTP/1.1 200") and f"Content-Length: {len(PAGE)}" in head and body == ""


@pytest.mark.parametrize(
    ("asked", "status"),
    [
        (b"POST / HTTP/1.1\r\nHost: a", b"405"),
        (b"GET / HTTP/1.1\r\nno header", b"400"),
        (b"GET / HTTP/1.1\r\nHost: a\r\nUpgrade: websocket\r\nSec-WebSocket-Protocol: mqtt5", b"400"),
    ],
)
async def test_any_other_request_is_refused_and_prints_nothing(asked, status, caplog, capsys):
    async with serve_lan("127.0.0.1:0", builder := Builder()) as url:
        assert (await ask(url, asked + b"\r\n\r\n")).split()[1] == status
    assert (builder.calls, caplog.text, capsys.readouterr().err) == ([], "", "")


async def test_a_request_that_never_ends_is_dropped(url, clock):
    asking = asyncio.create_task(ask(url, b"GET / HT"))
    await clock.until(asking.done, within=15)
    assert asking.result() == b""
