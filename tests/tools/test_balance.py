import pytest

from engine.race import Race, shipped_cards_text
from tests.engine.race.positions import with_tile
from tools import balance

NEW_TILE = '\n[[tile]]\nid = "new"\nname = "Money Tree"\nkind = "room"\ngain = "gold"\npoints = 1\n'


def test_an_overpowered_card_stands_out():
    bargain = {"do": "offer", "what": "gold", "n": 0, "then": [{"do": "gain", "what": "gold", "n": 60}]}
    tally = balance.measure(Race(with_tile(enter=[bargain])), "normal", games=40, seed=1, budget=0)
    assert tally.rate("tile", "new").interval[0] > 0.6
    offer = tally.rate("offer", "new.enter.1")
    assert offer.hits == offer.tries > 20


def test_every_game_and_every_draft_is_counted_once():
    tally = balance.measure(Race(), "random", games=30, seed=1, budget=0)
    drafts = sum(tally.rate("tile", tile).tries for tile in Race().cards.tiles)
    assert sum(tally.rate("slot", slot).hits for slot in "123456") == drafts > 30 * 20
    assert tally.rate("first drafter").tries == tally.rate("death").tries == 30


def test_the_report_names_every_card_of_a_file(tmp_path, capsys):
    (tmp_path / "mine.toml").write_text(shipped_cards_text() + NEW_TILE, encoding="utf-8")
    balance.main([str(tmp_path / "mine.toml"), "--games", "2"])
    report, cards = capsys.readouterr().out, Race().cards
    names = ["Money Tree", *(card.name for card in (*cards.tiles.values(), *cards.book.values()))]
    assert [name for name in names if f"| {name} |" not in report] == []


@pytest.mark.parametrize(("text", "complaint"), [(None, "No such file"), ("[[tile]]\nid = 3", "plain id")])
def test_a_faulty_file_is_refused_by_name(text, complaint, tmp_path, capsys):
    if text:
        (tmp_path / "mine.toml").write_text(text)
    with pytest.raises(SystemExit):
        balance.main([str(tmp_path / "mine.toml")])
    said = capsys.readouterr().err
    assert "mine.toml" in said and complaint in said
