from cli.launch import open_table
from cli.options import Options
from netplay.events import Settled


async def played(game, folder):
    """The log of a finished match between two bots."""
    log = folder / "match.log"
    async with open_table(Options("play", game, bot="normal", rival="easy", seed=4, log=log)) as table:
        async for event in table:
            if isinstance(event, Settled):
                break
    return log
