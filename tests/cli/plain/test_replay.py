import re

import pytest

from cli.words import story, teller_for
from netplay.replay import load
from netplay.storage.matches import list_matches
from tests.cli.plain.users import piped


async def played(game):
    await piped(
        [], command="play", game=game, bot="random", seed=5, rival=None if game == "labyrinth" else "random"
    )
    return load(list_matches()[0].log)


async def steps_visited(*lines):
    told = await piped([*lines, "quit"], command="replay")
    return [int(number) for number in re.findall(r"^Step (\d+) of", told, re.MULTILINE)]


@pytest.mark.parametrize("game", ["race", "duel", "labyrinth"])
async def test_with_no_input_the_whole_story_is_read(game):
    replay = await played(game)
    teller = teller_for(replay.started.game, replay.started.names)
    told = iter((await piped([], command="replay")).splitlines())
    lines = [line for step in replay.steps for line in story(teller, step)]
    assert all(line in told for line in [*lines, *teller.ending(replay.steps[-1].after)])


async def test_one_can_step_either_way_and_jump_but_not_off_the_ends():
    last = len((await played("duel")).steps) - 1
    moves = ["back", "", "next", "back", "jump 5", "3", "9999", "end", "", "start", "dance"]
    assert await steps_visited(*moves) == [0, 1, 2, 1, 5, 3, last, 0]


async def test_the_next_fight_is_found():
    replay = await played("duel")
    first = next(step.n for step in replay.steps[1:] if step.action.startswith("fight"))
    assert await steps_visited("fight") == [0, first]


async def test_playing_on_from_a_step_leaves_the_log_alone_and_comes_back_to_the_replay():
    log = (await played("race")).started.log
    written = log.read_bytes()
    told = await piped(["4", "play", "2", "easy", "1", "quit", "quit"], command="replay")
    assert "You are Random Bot." in told
    assert "Random Bot drafts the" in told.partition("You are Random Bot.")[2]
    assert told.endswith("You are in the replay, at step 4.\n")
    assert log.read_bytes() == written
    assert len(list_matches()) == 1


async def test_a_review_shows_its_progress_and_comes_back_to_the_replay():
    await piped(["1"] * 8 + ["resign"], command="play", game="duel", rival="random", seed=5)
    told = await piped(["review", "quit"], command="replay")
    marks = [
        "25% done.",
        "50% done.",
        "75% done.",
        "Review of Labyrinth Duel",
        "Turning points",
        "at step 0.",
    ]
    assert re.findall("|".join(marks), told) == marks


async def test_a_replay_can_be_verified_and_exported():
    await played("labyrinth")
    told = await piped(["verify", "export", "back", "quit"], command="replay")
    assert "\nVerified.\n" in told and "The match as a story." in told
