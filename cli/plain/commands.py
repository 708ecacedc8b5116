"""Shows whatever the command line or a menu asks for."""

from cli import commands, requests
from cli.app import prompts
from cli.app.joining import terms_to_agree
from cli.app.launch import is_nameless
from cli.app.menus.first import first_menu
from cli.app.menus.settings import once_named
from cli.plain.context import Context
from cli.plain.lesson import run_lesson
from cli.plain.lobby import unusual_terms
from cli.plain.match import Match
from cli.plain.prompts import put
from cli.plain.replay import run_replay


async def perform(context: Context, shown: prompts.Next) -> int:
    """The exit status. Raises Trouble, and EOFError at the end of input."""
    match shown:
        case None | prompts.Back():
            pass
        case requests.MenuRequest():
            await perform(context, first_menu(context, shown))
        case requests.ShareRequest():
            from cli.share.prompts import share  # It loads the boards.

            await put(context, share(context, shown))
        case requests.JoinRequest() if _must_give_a_name(context, shown):
            await context.open(once_named(context, lambda: None))
            context.has_asked_name = True
            await perform(context, shown)
        case requests.JoinRequest() if context.machine.is_attended and (terms := terms_to_agree(shown)):
            await put(context, terms)
        case _ if isinstance(shown, prompts.Prompt):
            await put(context, shown)
        case _:
            return await _run(context, shown)
    return 0


def _must_give_a_name(context: Context, request: requests.JoinRequest) -> bool:
    return is_nameless(request, context.options) and not context.has_asked_name


async def _run(context: Context, errand: prompts.Errand) -> int:
    match errand:
        case requests.LearnRequest():
            await run_lesson(context, errand)
        case requests.ReplayRequest():
            return await run_replay(context, errand)
        case requests.ReviewRequest():
            from cli.plain.review import run_review  # It loads the bots.

            return await run_review(context, errand)
        case prompts.Tiles():
            return commands.run(requests.RulesRequest("race"), context.options)
        case requests.RulesRequest():
            return commands.run(errand, context.options)
        case requests.DoctorRequest():
            from cli.relay_report import report

            async for line in report(context.options):
                context.console.say(line.text)
        case prompts.Sitting(request, table):
            await Match(context, context.tables.adopt(request, table)).play()
        case _:
            opened = context.tables.open(errand, context.options)
            context.console.say(*unusual_terms(errand))
            await Match(context, opened).play()
    return 0
