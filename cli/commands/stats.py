"""`deepdraft stats`"""

import asyncio

from cli.app import stats
from cli.options import Options
from cli.output import emit


def print_stats(options: Options) -> int:
    found = asyncio.run(stats.studied(lambda done, total: None))
    if not options.json:
        print(*stats.lines(found), sep="\n")
        return 0
    for game, rival, _, played, wins in stats.records():
        emit({"event": "record", "game": game, "rival": rival, "played": played, "wins": wins})
    costs = [
        {"log": str(each.log), "cost": round(sum(slip.cost for slip in slips), 4)} for each, slips in found
    ]
    most = stats.commonest(found)
    emit({"event": "mistakes", "matches": costs, "commonest": most and most[0]})
    return 0
