"""Turns a table's events into lines and sounds, and keeps the position that they have reached."""

from typing import Any

from cli.plain import lobby
from cli.plain.link import LinkNews
from cli.sound import Cue, Speaker
from cli.words import Teller, ending, story, teller_for
from engine import CHANCE, Game
from netplay import events
from netplay.events import Started, Stepped, Venue


class Narrator:
    started: Started | None = None
    teller: Teller[Any]
    game: Game

    def __init__(self, speaker: Speaker) -> None:
        self.link = LinkNews()
        self.missed: Stepped | None = None
        """The latest of the steps that are not told one by one."""
        self.relay_urls: tuple[str, ...] = ()
        """What others must pass as `--relay` to find this table."""
        self._speaker = speaker
        self._awaited: int | None = None
        self._has_ended = self._wants_rematch = self._is_challenged = False

    def tell(self, event: events.TableEvent) -> list[str]:
        match event:
            case events.CodeShown():
                self.relay_urls = event.relay_urls
                return lobby.room_opened(event)
            case events.JoinAdvanced(stage):
                return [] if self.started else [lobby.STAGES[stage]]
            case events.LinkChanged():
                return self._link_changed(event)
            case Started():
                return self._started(event)
            case Stepped():
                return self._stepped(event)
            case events.Ended():
                return self._ended(event)
        return self._remark(event)

    def catch_up(self) -> list[str]:
        """Where things stand after the steps that were missed."""
        step, self.missed = self.missed, None
        if step is None:
            return []
        if self.venue is Venue.PRACTICE:
            return [
                "",
                "Some turns later.",
                *(story(self.teller, step) if step.seat == self.game.actor else ()),
            ]
        where = [f"The match has reached step {step.n}.", *story(self.teller, step)]
        return [*where, *self.teller.board(self.game), *self._waiting()]

    @property
    def venue(self) -> Venue | None:
        return self.started.venue if self.started else None

    @property
    def awaits_others(self) -> bool:
        """Whether the next thing to happen is up to another machine, and so may be long in coming."""
        if self.started is None:
            return self.link.is_known
        if self.missed or self.venue not in (Venue.ONLINE, Venue.WATCHING):
            return False
        if self._has_ended:
            return self._wants_rematch
        return bool(self.link.hitch) or self.game.actor not in (None, CHANCE, self.started.seat)

    def _remark(self, event: events.TableEvent) -> list[str]:
        match event:
            case events.TurnCame() if self._awaited is not None:
                self._awaited = None
                self._speaker.play(Cue.MY_TURN)
            case events.MoveSent("resign"):
                return ["You have resigned. That is kept, and ends the match once it has been sent."]
            case events.MoveSent() if self.link.hitch:
                return ["Your move is kept, and will be sent as soon as it can be."]
            case events.Chatted(seat, text) if self.started and seat == self.started.seat:
                return [f"You say: {text}"]
            case events.Chatted(seat, text):
                return [f"{self.teller.names[seat]} says: {text}"]
            case events.RematchAsked(seat) if self.started and seat == self.started.seat:
                self._wants_rematch = True
                waiting = f"You ask for a rematch. Waiting for {self._others} to ask too."
                return ["You agree to the rematch." if self._is_challenged else waiting]
            case events.RematchAsked(seat):
                self._is_challenged = True
                return [f"{self.teller.names[seat]} {self._challenge}"]
            case events.Warned(_, message):
                return [message]
        return []

    @property
    def _challenge(self) -> str:
        if self._wants_rematch:
            return "agrees to the rematch."
        return "asks for a rematch." + (" Type rematch to agree." if self.venue is Venue.ONLINE else "")

    def _link_changed(self, link: events.LinkChanged) -> list[str]:
        if self.started is None:
            return self.link.in_the_lobby(link)
        return self.link.in_the_match(link, self._others, has_ended=self._has_ended)

    @property
    def _others(self) -> str:
        seat = self.started.seat if self.started else None
        return "the players" if seat is None else self.teller.names[1 - seat]

    def _started(self, started: Started) -> list[str]:
        self.started, self.game, self._awaited = started, started.game, None
        self._has_ended = self._wants_rematch = self._is_challenged = False
        self.teller = teller_for(started.game, started.names)
        return ["", *lobby.introductions(started)]

    def _stepped(self, step: Stepped) -> list[str]:
        self.game = step.after
        self.missed = step if step.catching_up else None
        if step.catching_up:
            return []
        if step.n and any(outcome.isdigit() for outcome in step.chance):
            self._speaker.play(Cue.DICE)
        return [*story(self.teller, step), *self._waiting()]

    def _waiting(self) -> list[str]:
        """Names a distant player once, when the turn passes to them."""
        actor = self.game.actor
        assert self.started
        if self.venue is not Venue.ONLINE or actor in (None, self.started.seat, self._awaited):
            return []
        self._awaited = actor
        return [f"Waiting for {self._others}."]

    def _ended(self, ended: events.Ended) -> list[str]:
        assert self.started
        self._has_ended = True
        people, log = self.started.people, self.started.log
        if people:
            self._speaker.play(Cue.WIN if ended.result.winner in people else Cue.LOSS)
        return ["", *ending(self.teller, self.game, ended.result), *([f"The log is {log}"] if log else [])]
