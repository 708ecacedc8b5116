"""A solitaire that is given up has one score: the one on the table."""

import engine
from cli.app.match_state import MatchState
from cli.app.table import standings
from cli.words.listing import best_scores
from cli.words.review import review_match
from cli.words.share import chat_lines
from netplay import openings, replay
from netplay.events import Settled, TurnCame
from netplay.storage.matches import list_matches


async def solitaire(*, gives_up):
    """Gives up, if at all, as soon as there are points to show."""
    state = MatchState()
    async with openings.play(engine.new("labyrinth"), ["Ann"], seed=3) as table:
        async for event in table:
            state.follow(event)
            if isinstance(event, Settled):
                break
            if isinstance(event, TurnCame) and gives_up and event.game.hero.score:
                table.resign()
            elif isinstance(event, TurnCame):
                table.act(event.legal[0])
    assert state.game.hero.score and (state.ended.result.reason == "resign") == gives_up
    return state


async def test_a_first_solitaire_that_is_given_up_sets_no_best():
    state = await solitaire(gives_up=True)
    assert standings.after_the_match(state) == ["A game that is given up sets no best."]
    assert best_scores(list_matches()) == {}
    state = await solitaire(gives_up=False)
    score = state.game.hero.score
    assert standings.after_the_match(state) == [f"Your best on normal is now {score}: this was your first."]


async def test_a_best_stands_after_a_game_is_given_up():
    best = (await solitaire(gives_up=False)).game.hero.score
    (told,) = standings.after_the_match(await solitaire(gives_up=True))
    assert told == f"A game that is given up sets no best. Your best on normal is {best}."


async def test_what_is_shared_of_it_gives_no_score_of_0():
    stored = replay.load((await solitaire(gives_up=True)).started.log)
    lines = chat_lines(stored, review_match(stored))
    assert lines[1] == "Given up." and not any(line.startswith("Score") for line in lines)
