"""Games recorded by a separate simulator of the rules."""

import gzip
import json
from pathlib import Path

import engine


def test_recorded_games_offer_the_same_choices_and_end_the_same_way():
    with gzip.open(Path(__file__).with_name("recorded.jsonl.gz"), "rt") as lines:
        records = [json.loads(line) for line in lines]
    assert len(records) == 150
    for record in records:
        game = engine.new("race")
        for actor, action, legal in record["moves"]:
            if actor == "chance":
                assert (game.actor, len(game.legal())) == (engine.CHANCE, legal)
            else:
                assert (game.actor, sorted(game.legal())) == (actor, legal)
            game.apply(action)
        assert game.state()["result"] == record["result"]
