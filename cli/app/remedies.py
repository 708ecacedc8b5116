"""What a player is told to do about a Trouble: a command to type, or an entry of the menus."""

from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cli.app.command_text import launcher
from netplay.relays.config import own_config
from netplay.storage.home import data_folder
from netplay.trouble import Remedy, Trouble


class _Sentences(NamedTuple):
    command: str
    menu: str = ""
    """Empty where the menus have no such thing."""


_CARRIED = "These relays came with this page. For others, follow a link that names them."
_SENTENCES = {
    Remedy.PLAY: _Sentences("Play one with `{deepdraft} play`, or name a log file."),
    Remedy.PLAY_DUEL: _Sentences("For a rival, use `{deepdraft} play duel`."),
    Remedy.LIST_MATCHES: _Sentences(
        "`{deepdraft} matches` lists your logs.", "Replays, on the menu, lists your matches."
    ),
    Remedy.REPLAY: _Sentences("`{deepdraft} replay` shows it.", "Replays, on the menu, shows it."),
    Remedy.REPLAY_THE_START: _Sentences(
        "`{deepdraft} replay` shows the steps before.", "Replays, on the menu, shows the steps before."
    ),
    Remedy.RESUME_MOVED_LOG: _Sentences(
        "`{deepdraft} resume FILE` goes on from that log, wherever it now is."
    ),
    Remedy.RESUME_RIVALS_COPY: _Sentences("`{deepdraft} resume FILE` takes your rival's copy."),
    Remedy.RESUME_ANY_COPY: _Sentences(
        "`{deepdraft} resume FILE` goes on from that log, wherever it now is, or your rival's copy."
    ),
    Remedy.WRITE_CARDS: _Sentences(
        "`{deepdraft} cards FILE` writes a set to start from.",
        "Write Out the Cards, under Rules, writes a set to start from.",
    ),
    Remedy.BUILD_PAGE: _Sentences("Run `{deepdraft} page`."),
    Remedy.UPGRADE: _Sentences("Upgrade Deepdraft to open it.", "A newer copy of this page opens it."),
    Remedy.CHECK_RELAYS: _Sentences(
        "`{deepdraft} doctor` tries each one and says what to do.",
        "Check the Relays, under Play with a Friend, tries each one and says what to do.",
    ),
    Remedy.SERVE_A_RELAY: _Sentences(
        "On one network you need no relay: `{deepdraft} host --lan` serves its own.",
        "On one network you need no relay: a friend who hosts from a terminal can serve one.",
    ),
    Remedy.LOG_IN: _Sentences(
        'Set its username = "..." and password = "..." in relay_config.toml, or put them in the URL.',
        "Try again, and type its login when asked.",
    ),
    Remedy.COPY_RELAY_LIST: _Sentences(
        "These are the default relays. To use others, copy {file} to {own_config}.", _CARRIED
    ),
    Remedy.EDIT_RELAY_LIST: _Sentences("These relays are listed in {file}.", _CARRIED),
    Remedy.NAME_OTHER_RELAYS: _Sentences(
        "These relays were given with --relay, or are those that the match used.",
        "These relays were named in the invitation, or are those that the match used.",
    ),
}


@dataclass(frozen=True)
class Wording:
    has_a_shell: bool

    def explain(self, trouble: Trouble) -> str:
        """Its cause, and then its remedies. They take a line each if the cause has several lines."""
        cause = trouble.message if self.has_a_shell else trouble.message.replace(f"{data_folder()}/", "")
        remedies = (self.advise(remedy, trouble.file) for remedy in trouble.remedies)
        return ("\n" if "\n" in cause else " ").join(filter(None, (cause, *remedies)))

    def advise(self, advice: Remedy | str, file: Path | None = None) -> str:
        """Advice that is a sentence already holds in every front end."""
        if isinstance(advice, str):
            return advice
        if not self.has_a_shell:
            return _SENTENCES[advice].menu
        return _SENTENCES[advice].command.format(deepdraft=launcher(), file=file, own_config=own_config())


AS_COMMANDS, AS_MENUS = Wording(has_a_shell=True), Wording(has_a_shell=False)
