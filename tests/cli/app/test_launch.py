import asyncio
from contextlib import suppress

import pytest

from cli.app import launch
from cli.options import Options
from cli.requests import HostRequest, JoinRequest
from netplay.events import CodeShown, Started, Warned
from netplay.relays.transport import transport
from netplay.trouble import Trouble
from tests.stand_ins import RELAY, MemoryTransport


@pytest.fixture(autouse=True)
def relay():
    with transport.using(MemoryTransport()):
        yield


def table_for(request):
    return launch.open_table(request, Options(relays=(RELAY,)))


async def first(kind, table):
    async with asyncio.timeout(30):
        while not isinstance(event := await anext(table), kind):
            pass
    return event


async def test_a_room_reopens_under_a_given_code():
    async with table_for(HostRequest(code="kqzt")) as host:
        assert (await first(CodeShown, host)).code == "KQZT"
        async with table_for(JoinRequest("KQZT")):
            assert (await first(Started, host)).names == ("Host", "Guest")


async def guess(code):
    with suppress(Trouble):
        async with table_for(JoinRequest(code)) as guesser:
            await first(Started, guesser)


async def test_reopening_a_room_gives_a_guesser_no_more_tries():
    for count, wrong in enumerate(("KQAA", "KQBB", "KQCC"), 1):
        async with table_for(HostRequest(code="KQZT")) as host:
            assert (await first(CodeShown, host)).code == "KQZT"
            guessing = asyncio.create_task(guess(wrong))
            assert f"({count} of 3)" in (await first(Warned, host)).message
            guessing.cancel()
    async with table_for(HostRequest(code="KQZT")) as host:
        assert len((await first(CodeShown, host)).code) == 8


async def test_wrong_guesses_retire_a_given_code_too():
    async with table_for(HostRequest(code="KQZT")) as host:
        await first(CodeShown, host)
        await asyncio.gather(*map(guess, ["KQAA", "KQAB", "KQAC"]))
        assert len((await first(CodeShown, host)).code) == 8


def test_a_given_code_must_be_one():
    with pytest.raises(Trouble, match="A code is 4 letters"):
        table_for(HostRequest(code="K/#"))
