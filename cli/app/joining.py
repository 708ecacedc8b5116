"""What a person is asked before they take a seat."""

from dataclasses import replace

from cli.app.prompts import Option, Question, leading_to
from cli.requests import HostRequest, JoinRequest, Request
from cli.words import days as words
from netplay.protocol.log.invitation import LongInvitation


def is_over_days(request: Request) -> bool:
    if isinstance(request, JoinRequest):
        return LongInvitation.read(request.code) is not None
    return isinstance(request, HostRequest) and bool(request.days)


def terms_to_agree(request: JoinRequest) -> Question | None:
    """For a match over days that I have not accepted yet. Raises Trouble."""
    from netplay.storage import unfinished  # It brings the protocol, which a menu does not need.

    invitation = LongInvitation.read(request.code)
    if not invitation or request.has_agreed or request.bot or unfinished.joined_with(invitation.text):
        return None
    answers = [Option("Accept", leading_to(replace(request, has_agreed=True))), Option("Not now")]
    return Question("A match over days", f"{words.terms(invitation.days)} {words.FORESEEING}", answers)
