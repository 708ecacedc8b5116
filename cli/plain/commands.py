"""Carries out a request, whether it came from the command line or from a menu."""

from dataclasses import replace

from cli import commands, requests
from cli.app.launch import is_nameless, open_table
from cli.plain.context import Context
from cli.plain.lobby import unusual_terms
from cli.plain.match import Match


async def perform(context: Context, request: requests.Request) -> int:
    """The exit status. Raises Trouble, and EOFError at the end of input.

    All but a match is imported when it is asked for, to keep the start quick.
    """
    match request:
        case requests.MenuRequest():
            from cli.plain.menu import run_menu

            await run_menu(context, request)
        case requests.LearnRequest():
            from cli.plain.lesson import run_lesson

            await run_lesson(context, request)
        case requests.ReplayRequest():
            from cli.plain.replay import run_replay

            return await run_replay(context, request)
        case requests.ReviewRequest():
            from cli.plain.review import run_review

            return await run_review(context, request)
        case requests.ShareRequest():
            from cli.plain.share import run_share

            await run_share(context, request)
        case requests.DoctorRequest():
            from cli.relay_report import report

            async for line in report(context.options):
                context.console.say(line.text)
        case _ if isinstance(request, requests.TableRequest):
            if isinstance(request, requests.JoinRequest) and context.console.live:
                request = await _named(context, request)
            table = open_table(request, context.options)
            context.console.say(*unusual_terms(request))
            await Match(context, request, table).play()
        case _:
            return commands.run(request, context.options)
    return 0


async def _named(context: Context, request: requests.JoinRequest) -> requests.JoinRequest:
    if not is_nameless(request, context.options):
        return request
    from cli.plain.settings_menu import ask_my_name

    return replace(request, invited_as=await ask_my_name(context))
