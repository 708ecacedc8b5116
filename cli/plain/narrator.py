"""Turns a table's events into lines and sounds."""

from collections.abc import Callable

from cli.app.match_state import MatchState
from cli.app.table import standings
from cli.app.table.notices import Notice, claim_notice, notice
from cli.plain import lobby
from cli.plain.link import hold_up, relay_news
from cli.sound import Cue
from cli.words import ending, story
from netplay import events
from netplay.events import Health, Stepped, Venue


class Narrator:
    """It reads the match from `state`, and itself remembers only what has been said already."""

    def __init__(self, state: MatchState, sound: Callable[[Cue], None]) -> None:
        self.missed: Stepped | None = None
        """The latest of the steps that are not told one by one."""
        self._state, self._sound = state, sound
        self._awaited: int | None = None
        self._recalled: Stepped | None = None
        self._told_of_relays: dict[str, str] = {}
        self._told_hold_up = ""
        self._told_chat_waits = False
        self._told_needs: str | None = None

    def tell(self, event: events.TableEvent) -> list[str]:
        """The state must have followed the event first."""
        if isinstance(event, events.DealSummed):
            return ["", *event.lines]
        if told := notice(event, self._state):
            return self._say(told)
        match event:
            case events.CodeShown():
                return lobby.room_opened(event)
            case events.FriendInvited():
                return lobby.friend_invited(event)
            case events.JoinAdvanced(stage):
                return [] if self._state.started else [lobby.STAGES[stage]]
            case events.LinkChanged():
                return self._hold_up_news() if self._state.started else self._relay_news(event)
            case events.Started():
                self._awaited = None
                board = self._state.teller.board(event.game) if event.venue is Venue.PUZZLE else []
                return ["", *lobby.introductions(event), *board, *standings.before_a_rematch(self._state)]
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
        teller = self._state.teller
        if self._state.venue is Venue.PRACTICE:
            return ["", "Some turns later.", *(story(teller, step) if step.seat == step.after.actor else ())]
        where = [f"The match has reached step {step.n}.", *self._recall(step)]
        return [*where, *teller.board(step.after), *self._waiting()]

    def _recall(self, step: Stepped, *opening: str) -> list[str]:
        """Of the steps that were missed, only the last and those that chat followed are told, each once."""
        is_new, self._recalled = step is not self._recalled, step
        return [*opening, *story(self._state.teller, step)] if is_new else []

    def _remark(self, event: events.TableEvent) -> list[str]:
        state = self._state
        match event:
            case events.TurnCame() if self._awaited is not None:
                self._awaited = None
                self._sound(Cue.MY_TURN)
            case events.MoveSent() if self._told_hold_up:
                return [f"Your move is kept, and will reach {state.others} when they next open the game."]
            case events.Chatted(catching_up=True) if self.missed:
                return [*self._recall(self.missed, f"Step {self.missed.n}."), self._chat(event)]
            case events.Chatted():
                return [self._chat(event)]
            case events.Undelivered(lines=0) if self._told_chat_waits:
                self._told_chat_waits = False
                return [f"Your chat has reached {state.others}."]
        return []

    def _say(self, told: Notice | None) -> list[str]:
        if not told:
            return []
        if told.cue:
            self._sound(told.cue)
        return ["{} Type {} to {}.".format(told.text, *told.answer) if told.answer else told.text]

    def _chat(self, chat: events.Chatted) -> str:
        is_mine = chat.seat == self._state.seat
        speaker = "You" if is_mine else self._state.names[chat.seat]
        verb = "said earlier" if chat.catching_up else "say" if is_mine else "says"
        self._told_chat_waits |= chat.waiting
        waiting = " (waiting to be delivered)" if chat.waiting else ""
        return f"{speaker} {verb}{waiting}: {chat.text}"

    def _relay_news(self, link: events.LinkChanged) -> list[str]:
        known = {r.name: relay_news(r) for r in link.relays if r.health is not Health.CONNECTING}
        fresh = [news for name, news in known.items() if self._told_of_relays.get(name) != news]
        self._told_of_relays |= known
        return fresh

    def _hold_up_news(self) -> list[str]:
        before, self._told_hold_up = self._told_hold_up, hold_up(self._state)
        if before == self._told_hold_up:
            return []
        return [
            self._told_hold_up or f"You are in touch with {self._state.others} again.",
            *self._say(claim_notice(self._state)),
        ]

    def _stepped(self, step: Stepped) -> list[str]:
        self.missed = step if step.catching_up else None
        if step.catching_up:
            return []
        if step.n and any(outcome.isdigit() for outcome in step.chance):
            self._sound(Cue.DICE)
        return [*story(self._state.teller, step), *self._rival_needs(step), *self._waiting()]

    def _rival_needs(self, step: Stepped) -> list[str]:
        """Once I am out, and then each time that it changes."""
        seat, before = self._state.seat, self._told_needs
        self._told_needs = None if seat is None else self._state.teller.rival_needs(step.after, seat)
        return [self._told_needs] if self._told_needs and self._told_needs != before else []

    def _waiting(self) -> list[str]:
        """Names a distant player once, when the turn passes to them."""
        state = self._state
        if not state.is_online or state.game.actor in (None, state.seat, self._awaited):
            return []
        self._awaited = state.game.actor
        return [f"Waiting for {state.others}{' to come back' if state.rival_is_away else ''}."]

    def _ended(self, ended: events.Ended) -> list[str]:
        state = self._state
        assert state.started
        people, log = state.started.people, state.started.log
        if people:
            self._sound(Cue.WIN if ended.result.winner in people else Cue.LOSS)
        told = ending(state.teller, state.game, ended.result, sealed=ended.sealed, caveat=state.caveat)
        return ["", *told, *standings.after_the_match(state), *([f"The log is {log}"] if log else [])]
