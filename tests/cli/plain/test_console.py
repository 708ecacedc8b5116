import io

import pytest

from cli.plain.console import Console
from tests.cli.plain.users import Person, Script, piped

SENTENCE = "Ada finds a Minotaur (10 of hearts) at c1, guarding 3 Dexterity."
COMMAND = "deepdraft join KQZT --relay mqtt+ws://127.0.0.1:9001/mqtt"


def said(line, *, wraps):
    output = io.StringIO()
    Console(Script([]), output, live=True, wraps=wraps).say(line)
    return output.getvalue().splitlines()


def test_a_terminal_gets_sentences_broken_between_words_and_commands_whole(monkeypatch):
    monkeypatch.setenv("COLUMNS", "30")
    assert said(SENTENCE, wraps=True) == [
        "Ada finds a Minotaur (10 of",
        "hearts) at c1, guarding 3",
        "Dexterity.",
    ]
    assert said(f"Type:\n{COMMAND}\nThen wait.", wraps=True) == ["Type:", COMMAND, "Then wait."]
    assert said(SENTENCE, wraps=False) == [SENTENCE]


@pytest.mark.parametrize("word", ["again", "help"])
async def test_a_menu_can_be_heard_again(word):
    told = await piped(["nonsense", word])
    assert "or type again" in told
    assert told.count("Main menu.") == 2


async def test_an_error_in_the_background_is_what_the_next_question_raises():
    person = Person()
    console = Console(person, person, live=True)
    console.interrupt(ValueError("the cause"))
    with pytest.raises(ValueError, match="the cause"):
        await console.ask("Which?")
