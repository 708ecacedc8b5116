"""Table events as JSON lines."""

from dataclasses import asdict
from typing import assert_never

from cli import words
from cli.app import command_text, page_links
from cli.app.match_state import MatchState
from cli.output import complain, emit
from netplay import events
from netplay.protocol.log import take_back


class Printer:
    def __init__(self, state: MatchState) -> None:
        self._state = state
        self._link = (0, False)

    def print(self, event: events.TableEvent) -> None:  # noqa: C901
        """Brings the state up to date too. A new event fails the type check until it is here."""
        self._state.follow(event)
        match event:
            case events.Stepped(take_back=events.TakeBack(asker, undone)):
                _line("taken-back", n=event.n, seat=asker, to=undone, state=event.state, hash=event.hash)
            case events.TakeBackAsked(seat, has_seen_chance):
                _line("takeback", seat=seat, chance=has_seen_chance)
            case events.TakeBackDeclined(seat):
                _line("takeback-declined", seat=seat)
            case events.DealSummed(lines, is_first_try, streak, hard_bot):
                _line("daily", text=lines, first_try=is_first_try, streak=streak, hard_bot=asdict(hard_bot))
            case events.Stepped():
                self._print_step(event)
            case events.TurnCame():
                _line("turn", n=event.n, seat=event.seat, legal=event.legal, clock=event.clock)
            case events.Started():
                self._print_start(event)
            case events.CodeShown():
                _line(
                    "code",
                    code=None if event.days else event.code,
                    link=page_links.join_link(event),
                    command=command_text.join_command(event),
                    relay_urls=event.relay_urls,
                    ticket=self._state.ticket,
                    **(
                        {"invitation": event.code, "days": event.days, "friend": event.friend}
                        if event.days
                        else {}
                    ),
                )
            case events.MailChanged(relays, awaits_rival):
                if relays and awaits_rival:
                    _line("waiting", relays=relays)
            case events.FriendInvited():
                command = command_text.join_friend_command(event)
                _line(
                    "code",
                    code=None,
                    link=page_links.page_for_a_friend(event),
                    command=command,
                    relay_urls=event.relay_urls,
                    friend=event.name,
                    ticket=self._state.ticket,
                )
            case events.RivalRecognised() | events.RivalUnproven():
                _print_rival(event)
            case events.LinkChanged():
                before, self._link = self._link, (event.relays_up, event.rival)
                if before != self._link:
                    _line("link", relays=event.relays_up, rival=event.rival)
            case events.Ended(result):
                outcome = {"winner": result.winner, "scores": result.scores, "reason": result.reason}
                _line("end", **outcome, hash=event.hash, sealed=event.sealed)
                if (series := self._state.best_of) and not self._state.was_signed_later:
                    _line("series", best_of=series.best_of, wins=series.wins, winner=series.winner)
            case events.Chatted():
                # What was said before a resume is not a `chat`, since a script takes each of those as new.
                kind = "earlier-chat" if event.catching_up else "chat"
                _line(kind, seat=event.seat, text=event.text, waiting=event.waiting)
            case events.RematchAsked():
                _line("rematch", seat=event.seat)
            case events.Voided(seat, action):
                _line(
                    "void",
                    seat=seat,
                    action=take_back.WORD if take_back.is_one(action) else action,
                    overtaken=event.was_overtaken,
                )
            case events.TimeLow():
                _line("time-low", seconds=event.seconds)
            case events.ClockDoubted():
                _line("clock-doubt", seat=event.seat, seconds=event.seconds)
            case events.ClaimChanged():
                _line("claim", seconds=event.seconds, wins=event.wins)
            case events.TimeCharged():
                _line("time-charged", seconds=event.seconds)
            case events.SpectatorsChanged():
                _line("spectators", count=event.count)
            case events.Warned():
                complain(event.kind, event.message, as_json=True)
            case (
                events.JoinAdvanced()
                | events.FriendsWaiting()
                | events.ChallengeFound()
                | events.TicketChanged()
                | events.Coached()
                | events.MoveSent()
                | events.RivalMoved()
                | events.Undelivered()
                | events.RivalReading()
                | events.ClocksChanged()
                | events.TimeUp()
                | events.Settled()
            ):
                pass  # A script is told nothing of these.
            case _:
                assert_never(event)

    def _print_start(self, started: events.Started) -> None:
        _line(
            "start",
            game=started.game.name,
            seat=started.seat,
            names=started.names,
            check=started.check,
            log=str(started.log) if started.log else None,
            ticket=started.ticket,
            link=page_links.watch_link(started.ticket, started),
            custom_cards=started.custom_options,
            as_written=started.game.as_written,
            clock=started.clock and str(started.clock),
            days=started.days,
            daily=started.daily,
            series=started.series and started.series._asdict(),
        )

    def _print_step(self, step: events.Stepped) -> None:
        _line(
            "step",
            n=step.n,
            seat=step.seat,
            action=step.action,
            chance=step.chance,
            text=words.story(self._state.teller, step),
            state=step.state,
            hash=step.hash,
        )


def _print_rival(rival: events.RivalRecognised | events.RivalUnproven) -> None:
    if isinstance(rival, events.RivalUnproven):
        _line("rival", friend=None, new=True, namesake=rival.namesake)
    else:
        _line("rival", friend=rival.name, new=rival.is_new, namesake=rival.namesake, **asdict(rival.tally))


def _line(event: str, **fields: object) -> None:
    emit({"event": event, **fields})
