"""Tells the front end of my turn, of a move ahead of its step, and of what became of that move."""

from netplay.events import MoveSent, RivalMoved, Stepped, TimeUp, Undelivered, Voided
from netplay.protocol.core import announce
from netplay.protocol.core.session import Session
from netplay.protocol.format.messages import Resignation
from netplay.protocol.log.ledger import HOST, conceded
from netplay.protocol.match.channel import Channel
from netplay.protocol.match.turn import Phase, Turn


class MoveNews:
    """Each move that is announced is followed by its own step or by `Voided`."""

    def __init__(self, session: Session, seat: int | None) -> None:
        self._session, self._seat = session, seat
        self._announced: tuple[int, str] | None = None

    @property
    def mover(self) -> int | None:
        """Whose announced move has no step yet."""
        return self._announced[0] if self._announced else None

    def announce(self, seat: int, action: str) -> None:
        self._announced = (seat, action)
        event = MoveSent(action) if seat == self._seat else RivalMoved(seat, action)
        self._session.show(event)

    def resolve(self, stepped: Stepped | None) -> None:
        """The log has gone on, by that step or by an ending."""
        if stepped and self._announced == (stepped.seat, stepped.action):
            self._announced = None
        self.withdraw(was_overtaken=stepped is not None)

    def withdraw(self, *, was_overtaken: bool) -> None:
        announced, self._announced = self._announced, None
        if announced:
            self._session.show(Voided(*announced, was_overtaken))


class PlayerNews(MoveNews):
    """Also offers each of my turns once, and tells of my concession and of what the rival still lacks."""

    def __init__(self, session: Session, channel: Channel, turn: Turn) -> None:
        super().__init__(session, channel.seat)
        self._ledger, self._turn, self._my_seat = channel.ledger, turn, channel.seat
        self._turn_offered = -1
        self.undelivered = Undelivered()

    def announce_what_is_saved(self) -> None:
        """My concession, or else the move that has no step yet."""
        turn = self._turn
        if self._ledger.result:
            return
        if turn.concession:
            is_resignation = isinstance(turn.concession.message, Resignation)
            self._session.show(MoveSent("resign") if is_resignation else TimeUp())
        elif turn.held:
            self.announce(self._my_seat, turn.held.action)
        elif turn.pending and turn.pending.message.action:
            self.announce(turn.pending.message.seat, turn.pending.message.action)

    def resolve(self, stepped: Stepped | None) -> None:
        super().resolve(stepped)
        if stepped:
            self._session.show(stepped)
        concession = self._turn.concession and self._turn.concession.message
        if isinstance(concession, Resignation) and self._ledger.result not in (None, conceded(concession, 2)):
            self._turn.concede(None)
            self._session.show(Voided(concession.seat, "resign"))

    def show_undelivered(self, *, rival_is_behind: bool, lines: int) -> None:
        has_conceded, is_unconfirmed = (
            self._turn.concession is not None,
            rival_is_behind and self._seat == HOST,
        )
        if self._ledger.result:
            move = has_conceded and is_unconfirmed
        else:
            move = has_conceded or is_unconfirmed or self.mover == self._seat
        if (undelivered := Undelivered(move, lines, self._turn.held is not None)) != self.undelivered:
            self.undelivered = undelivered
            self._session.show(undelivered)

    def offer_turn(self, seconds_left: tuple[float, ...] | None) -> None:
        if self._turn.phase is Phase.CHOOSING and self._turn_offered != self._ledger.next_number:
            self._turn_offered = self._ledger.next_number
            self._session.show(announce.turn(self._turn_offered, self._ledger.game, seconds_left))
