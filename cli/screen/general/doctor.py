"""The doctor's report, line by line as each relay answers."""

from collections.abc import Sequence

from cli.options import Options
from cli.relay_report import report
from cli.screen.app import App
from cli.screen.general.reader import Reader
from cli.screen.legend import KeyHelp
from netplay.trouble import Trouble

_INKS = {"works": "good", "fails": "danger", "verdict": "strong", "note": ""}


class DoctorScreen(Reader):
    def __init__(self, app: App, options: Options) -> None:
        super().__init__(app, "Checking the relays", [])
        self._options = options
        self._task = app.spawn(self._examine())

    async def _examine(self) -> None:
        try:
            async for line in report(self._options, wording=self.app.machine.wording):
                self.paragraphs.append([(line.text, _INKS[line.kind])])
                self.app.device.redraw()
        except Trouble as trouble:
            self.app.report(trouble, ending=self)

    def keys(self) -> Sequence[KeyHelp]:
        return [KeyHelp("r", "try again"), *super().keys()]

    def press(self, key: str) -> None:
        if key == "r":
            self.app.replace(self, DoctorScreen(self.app, self._options))
        else:
            super().press(key)

    def closed(self) -> None:
        self._task.cancel()
