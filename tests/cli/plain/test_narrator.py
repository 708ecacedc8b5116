import engine
from cli.app.match_state import MatchState
from cli.plain.narrator import Narrator
from cli.words import story
from netplay.events import Chatted, Started, Venue
from tests.cli.screen.scripted import ScriptedTable


def test_earlier_chat_follows_the_step_that_it_followed_and_the_board_is_read_once():
    state, table = MatchState(), ScriptedTable("race")
    narrator, told = Narrator(state, lambda _: None), []
    state.follow(Started(Venue.ONLINE, engine.new("race"), ("Ada", "Bo"), 0, (0,), "", None))
    steps = [table.any_step(catching_up=True) for _ in range(5)]
    hello, again, bye = (Chatted(1, text, catching_up=True) for text in ("hello", "again", "bye"))
    for event in (*steps[:2], hello, again, *steps[2:], bye):
        state.follow(event)
        told += narrator.tell(event)
    first, last = story(state.teller, steps[1]), story(state.teller, steps[4])
    said = [f"Bo said earlier: {line.text}" for line in (hello, again, bye)]
    assert told == ["Step 1.", *first, *said[:2], "Step 4.", *last, said[2]]
    board = state.teller.board(state.game)
    assert narrator.catch_up()[: 1 + len(board)] == ["The match has reached step 4.", *board]
