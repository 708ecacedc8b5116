"""Every kind of screen of the page, reached by seeded play, and a way to see each without starting Python."""

from collections.abc import Callable
from string import Template
from typing import Any

import engine
from cli.app.page_links import own_address
from cli.app.prompts import Sitting
from cli.builder import art
from cli.builder.linker import SCRIPTS, styles
from cli.requests import JoinRequest, PlayRequest, ReplayRequest, ReviewRequest
from netplay import openings
from tools.servers import Amqtt
from tools.visitor import Visitor, visiting

LONG_NAMES = ("Wolfgang Maximiliane", "Bartholomew Worthing")
Scenes = dict[str, dict[str, Any]]
"""Pictures, as the app gives them, by name."""

# A scene is the first picture that holds each of these pieces of HTML so many times.
_RACE = {
    "race-tip": {"prompt tip": 1},
    "race-draft": {'data-action="draft': 1, "badge coming": 2, "data-tile": 6 + 14},
    "race-room": {'data-action="grab"': 1},
    "race-die": {"die d8 tumbling": 1},
    "race-miss": {'data-action="push"': 1},
    "race-count": {"uncounted": 1, "change gain": 2},
    "race-end": {"prompt endings": 1},
}
_LABYRINTH = {
    "maze": {"space cleared": 5, 'data-action="go': 1},
    "wager": {"space cleared": 3, 'data-action="flee"': 1},
    "dice": {"contested fought": 1, "die d6": 2},
    "dragon": {"head felled": 1, 'data-action="fight 1"': 1},
    "end": {"prompt endings": 1},
}


async def scenes(names: tuple[str, str] = LONG_NAMES) -> Scenes:
    """It plays in the home folder that is in force, which should be empty."""
    found: Scenes = {}
    async with visiting(name=names[0]) as visitor:
        found["first"] = visitor.app.picture()
        await _match(visitor, found, "race", names, _RACE, seed=5)
        await _replay(visitor, found)
        visitor.app.change("tips", False)
        for game, seed in (("duel", 2), ("labyrinth", 2)):
            await _match(visitor, found, game, names, {f"{game}-{n}": p for n, p in _LABYRINTH.items()}, seed)
        for name, path in {
            "friend-menu": ["Play with a Friend"],
            "code": ["Join with a Code"],
            "settings": ["Settings"],
            "replays": ["Replays"],
            "rules": ["Rules", "The Race"],
            "tiles": ["Rules", "The Race's Tiles"],
            "lesson": ["Learn to Play", "The Race"],
        }.items():
            visitor.app.go_to_menu()
            visitor.press(*path)
            await visitor.until("Read on" if name == "lesson" else "")
            found[name] = visitor.app.picture()
    await _online(found, names)
    return found


async def _match(
    visitor: Visitor,
    found: Scenes,
    game: str,
    names: tuple[str, ...],
    wanted: dict[str, dict[str, int]],
    seed: int,
) -> None:
    position = engine.new(game, **({"difficulty": "easy"} if game == "labyrinth" else {}))
    rival = "easy" if position.seats > 1 else None
    visitor.app.go_to_menu()
    table = openings.play(position, names[: position.seats], seed=seed, rival_bot=rival)
    visitor.app.show(Sitting(PlayRequest(game), table))

    def is_over() -> bool:
        picture = visitor.app.picture()
        for name, signs in {**wanted, "welcome": {"New to ": 1}}.items():
            if name not in found and all(picture["html"].count(sign) >= n for sign, n in signs.items()):
                found[name] = picture
        return "prompt endings" in picture["html"]

    await visitor.play_until(is_over)


async def _replay(visitor: Visitor, found: Scenes) -> None:
    visitor.app.show(ReplayRequest())
    visitor.use("step", "40")
    found["replay"] = visitor.app.picture()
    visitor.app.show(ReviewRequest())
    await visitor.until("The chances are estimates")
    found["review"] = visitor.app.picture()


async def _online(found: Scenes, names: tuple[str, str]) -> None:
    with Amqtt() as relay, own_address.using("http://example.org/deepdraft.html"):
        relays = {"relays": (relay.url,), "remember_friends": False}
        async with visiting(name=names[0], **relays) as host, visiting(name=names[1], **relays) as guest:

            async def note(name: str, holds: str | Callable[[], object]) -> None:
                await host.until(holds)
                found[name] = host.app.picture()

            host.app.setup.clock = "10+5"
            host.press("Play with a Friend", "Host the Race")
            await note("lobby", "Tell your friend")
            guest.app.show(JoinRequest(found["lobby"]["bookmark"][-1]))
            await note("greeting", "check words")
            await guest.until("check words")
            for each in (host, guest):
                each.press("Begin")
            guest.press("Chat")
            guest.use("say", "שלום! " + "Mind the Minotaur, it charges. " * 4)
            await note("bubble", lambda: "Dismiss" in host.top.text and "Slot 6" in host.top.text)
            host.press("Chat")
            await note("chat", "")
            host.press("Close", "Menu")
            await note("match-menu", "")
            host.app.go_to_menu()
            host.press("My games")
            await note("my-games", "")


def as_a_page(picture: dict[str, Any], theme: str, pictures: art.Art) -> str:
    """The real page round the picture, with no script and nothing in motion."""
    page = Template(SCRIPTS.with_name("page.html").read_text(encoding="utf-8")).substitute(
        dict.fromkeys(("policy", "count", "check", "main", "pieces"), ""),
        style=pictures.fonts + styles() + ":root { --pace: 0s }",
        art=pictures.sprite(),
    )
    door = "" if picture["front"] else " hidden"
    door += " inert" if "scrim" in picture["html"] else ""
    page = page.replace("<html", f'<html data-theme="{theme}"').replace('id="door"', f'id="door"{door}')
    return page.replace('<div id="layers">', f'<div id="layers">{picture["html"]}')
