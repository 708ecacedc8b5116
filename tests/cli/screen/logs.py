from cli.app.launch import open_table
from cli.options import Options
from cli.requests import PlayRequest
from netplay.events import Settled


async def played(game, folder, seed=4, bot="normal"):
    """The log of a finished match between two bots."""
    log = folder / "match.log"
    async with open_table(
        PlayRequest(game, bot=bot, rival=None if game == "labyrinth" else "easy", seed=seed, log=log),
        Options(),
    ) as table:
        async for event in table:
            if isinstance(event, Settled):
                break
    return log
