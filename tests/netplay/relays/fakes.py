"""Relays and a proxy that misbehave as told. They run on the test's own loop, on loopback."""

import asyncio
import json
from base64 import b64encode
from contextlib import asynccontextmanager, suppress

from aiohttp import WSMsgType, web

from netplay.relays.mqtt.broker import BrokerClient


class FakeRelay:
    kind = "mqtt"

    def __init__(self, tls=None):
        self.tls = tls
        self.silent = False
        self.response = None
        self.largest = None
        self.hang_ups = 0
        self.visits, self.frames, self.sockets = [], [], []

    async def __aenter__(self):
        self._runner = web.ServerRunner(web.Server(self._visit, access_log=None), shutdown_timeout=0.01)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, ssl_context=self.tls).start()
        self.port = self._runner.addresses[0][1]
        self.url = f"{self.kind}+{'wss' if self.tls else 'ws'}://127.0.0.1:{self.port}/"
        return self

    async def __aexit__(self, *_):
        await self._runner.cleanup()

    async def _visit(self, request):
        self.visits.append(asyncio.get_running_loop().time())
        if self.response:
            return self.response()
        socket = web.WebSocketResponse(protocols=["mqtt"], autoping=False, autoclose=False, timeout=0.01)
        await socket.prepare(request)
        self.sockets.append(socket)
        with suppress(ConnectionError):
            await self._serve(socket)
        while self.silent:
            await asyncio.sleep(1)
        return socket

    async def _serve(self, socket):
        read = self.reader(socket)
        async for message in socket:
            self.frames.append(message)
            if self.hang_ups:
                self.hang_ups -= 1
                return
            if self.largest and len(message.data) > self.largest:
                return
            if not self.silent:
                await (socket.pong() if message.type is WSMsgType.PING else read(message.data))


class Sender:
    backed_up = False

    def __init__(self, socket):
        self.socket, self.sending = socket, []

    def send(self, frame):
        self.sending.append(asyncio.create_task(self._send(frame)))

    async def _send(self, frame):
        with suppress(ConnectionError):
            await self.socket.send_bytes(frame)


class FakeBroker(FakeRelay):
    def __init__(self, tls=None):
        super().__init__(tls)
        self.clients = set()
        self.ignores = lambda frame: False

    def stop_delivering(self):
        self.ignores = lambda frame: frame[0] == 0x30

    def reader(self, socket):
        client = BrokerClient(Sender(socket), self.clients)
        self.clients.add(client)

        async def read(frame):
            if not self.ignores(frame):
                client.read(frame)

        return read


class FakeNostr(FakeRelay):
    """Sends each event that it accepts back to its sender."""

    kind = "nostr"

    def __init__(self):
        super().__init__()
        self.events, self.filters = [], []
        self.refusal = lambda event: None
        self.closes_with = None
        self.delivers = True

    def reader(self, socket):
        async def read(frame):
            for answer in self._answers(json.loads(frame)):
                await socket.send_json(answer)

        return read

    def _answers(self, message):
        if message[0] == "REQ":
            self.filters.append(message[2])
            yield ["CLOSED", message[1], self.closes_with] if self.closes_with else ["EOSE", message[1]]
            return
        self.events.append(event := message[1])
        refusal = self.refusal(event)
        yield ["OK", event["id"], not refusal, refusal or ""]
        if self.delivers and not refusal:
            yield ["EVENT", "d", event]


@asynccontextmanager
async def tcp_server(serve, tls=None):
    """Yields its port."""
    visitors = []

    def admit(reader, writer):
        visitors.append((asyncio.create_task(serve(reader, writer)), writer))

    server = await asyncio.start_server(admit, "127.0.0.1", 0, ssl=tls)
    try:
        yield server.sockets[0].getsockname()[1]
    finally:
        server.close()
        for task, writer in visitors:
            task.cancel()
            writer.close()
        await asyncio.gather(*(task for task, _ in visitors), return_exceptions=True)


@asynccontextmanager
async def hung_relay():
    async with tcp_server(lambda reader, writer: reader.read()) as port:
        yield f"mqtt+ws://127.0.0.1:{port}/mqtt"


@asynccontextmanager
async def proxy_to(relay, login=None, tls=None):
    """Yields its address, and the list of the tunnels that were asked for. All of them lead to `relay`."""
    tunnels = []

    async def serve(reader, writer):
        request = await reader.readuntil(b"\r\n\r\n")
        if login and b64encode(login.encode()) not in request:
            writer.write(b"HTTP/1.1 407 Proxy Authentication Required\r\nContent-Length: 0\r\n\r\n")
            return
        tunnels.append(request.split()[1].decode())
        far_reader, far_writer = await asyncio.open_connection("127.0.0.1", relay.port)
        writer.write(b"HTTP/1.1 200 OK\r\n\r\n")
        await asyncio.gather(_pipe(reader, far_writer), _pipe(far_reader, writer))

    async with tcp_server(serve, tls) as port:
        yield f"127.0.0.1:{port}", tunnels


async def _pipe(reader, writer):
    try:
        while data := await reader.read(65536):
            writer.write(data)
    finally:
        writer.close()
