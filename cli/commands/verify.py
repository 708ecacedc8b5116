"""`deepdraft verify`"""

from cli.app.launch import chosen_log
from cli.app.remedies import AS_COMMANDS
from cli.options import Options
from cli.output import emit, exit_status
from cli.requests import VerifyRequest
from cli.words.days import FORESEEING
from cli.words.listing import ONLY_THE_LOG, verdict
from netplay.replay import verify
from netplay.trouble import Trouble


def verify_log(request: VerifyRequest, options: Options) -> int:
    try:
        checked = verify(chosen_log(request))
    except Trouble as trouble:
        if not options.json:
            raise
        emit({"ok": False, "finished": False, "steps": 0, "message": AS_COMMANDS.explain(trouble)})
        return exit_status(trouble)
    if options.json:
        found: dict[str, object] = {
            "ok": not checked.fault,
            "finished": checked.finished,
            "steps": checked.steps,
        }
        fault = {"message": checked.fault} if checked.fault else {}
        found |= {"days": checked.days, "dice": FORESEEING} if checked.days else {}
        emit(found | fault | ({"note": ONLY_THE_LOG} if checked.in_a_page else {}))
    else:
        print(verdict(checked))
    return 1 if checked.fault else 0
