"""What makes it a page: the window, the pointer, typing, files, sound, and texts that try to be more."""

import re

import pytest

from engine.race import shipped_cards_text
from tests.cli.web.conftest import link_to
from tools.scripted import Scripted

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

HOSTILE = "<img src=x onerror=a()>"

GRID = "[deepdraft.lines()[0].length, deepdraft.lines().length]"
COUNT_SOUNDS = """const start = AudioBufferSourceNode.prototype.start;
window.sounds = [];
AudioBufferSourceNode.prototype.start = function () {
    sounds.push(Math.max(...this.buffer.getChannelData(0).slice(0, 9999)));
    start.call(this);
}"""
DROP = """([name, bytes]) => {
    const dataTransfer = new DataTransfer();
    dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    document.body.dispatchEvent(new DragEvent('drop', {dataTransfer, bubbles: true, cancelable: true}));
}"""
IS_LEFT_TO_THE_BROWSER = """keys => document.body.dispatchEvent(
    new KeyboardEvent('keydown', {...keys, bubbles: true, cancelable: true}))"""


def test_the_window_the_pointer_and_the_keyboard(chromium, page):
    browser = chromium(
        warms_up=True, device_scale_factor=2, permissions=["clipboard-read", "clipboard-write"]
    )
    browser.context.add_init_script(COUNT_SOUNDS)
    requests = []
    browser.context.on("request", lambda request: requests.append(request.url))
    tab = browser.open(page.as_uri())
    assert tab.page.get_by_role("progressbar").is_visible()
    assert "Quit" not in tab.wait_for("Learn to Play")
    assert "Learn to Play" in tab.press("Escape")
    while len(tab.page.workers) < 2:
        tab.page.wait_for_event("worker")

    assert tab.page.evaluate("[table.width, table.height]") == [2 * 1366, 2 * 768]
    assert tab.page.evaluate(GRID) == [195, 54]
    tab.page.set_viewport_size({"width": 1000, "height": 500})
    tab.wait_until(f"{GRID}.join() === '142,35'")
    devtools = browser.context.new_cdp_session(tab.page)
    zoomed = {"width": 800, "height": 400, "deviceScaleFactor": 2.5, "mobile": False}
    devtools.send("Emulation.setDeviceMetricsOverride", zoomed)
    tab.wait_until(f"{GRID}.join() === '111,27'")
    devtools.send(
        "Emulation.setDeviceMetricsOverride", zoomed | {"width": 1000, "height": 500, "deviceScaleFactor": 2}
    )
    tab.wait_until(f"{GRID}.join() === '142,35'")

    tab.page.emulate_media(color_scheme="light")
    tab.wait_until("deepdraft.table.painter.background === '#f7f3e8'")

    tab.page.mouse.move(*tab.point_at("Replays"))
    assert tab.page.locator("#hover").is_visible()
    tab.press("End")
    tab.page.mouse.wheel(0, -120)
    tab.wait_for("▸ Settings")
    for keys in ({"key": "r", "ctrlKey": True}, {"key": "l", "metaKey": True}, {"key": "F5"}):
        assert tab.page.evaluate(IS_LEFT_TO_THE_BROWSER, keys)
    assert not tab.page.evaluate(IS_LEFT_TO_THE_BROWSER, {"key": "ArrowDown"})

    tab.choose("Settings", "Name")
    devtools.send("Input.imeSetComposition", {"text": "り", "selectionStart": 1, "selectionEnd": 1})
    devtools.send("Input.insertText", {"text": "李"})
    tab.page.evaluate("navigator.clipboard.writeText(' Zoë')")
    tab.press("Control+v", "Enter")
    tab.wait_for(re.compile("Name +李 Zoë"))
    tab.choose("Sound", "Sound")
    assert 0.1 < tab.wait_until("sounds[0]") < 1
    tab.press("Escape")

    tab.choose("Licences")
    assert "Deepdraft contributors" in tab.text
    tab.press("Escape")
    tab.choose("Play the Computer", "The Race")
    tab.play_until(lambda: "Your turn" in tab.page.title())
    tab.play_until(lambda: "h hint" in tab.text and "Enter draft" in tab.text)
    tab.press("h")
    tab.wait_for("Hint")
    assert "李 Zoë" in tab.stored()["settings.toml"].decode()
    assert [url for url in requests if not url.startswith(("blob:", "data:"))] == [page.as_uri()]
    assert not tab.errors


def test_files_come_and_go_and_every_text_stays_text(chromium, page, amqtt, tmp_path):
    cards = tmp_path / "cards.toml"
    hostile_cards = re.sub(
        r'(?m)^name = "(\w+)[^"]*"', lambda m: f'name = "<b>{m.start()}</b>"', shipped_cards_text()
    )
    cards.write_text(hostile_cards, encoding="utf-8")
    with Scripted("host", "race", "--relay", amqtt.url, "--name", HOSTILE, "--cards", cards) as host:
        tab = chromium().open(link_to(host, amqtt, page, name="</title><script>a()"))
        tab.wait_for("Connect")
        elements = tab.page.evaluate("document.querySelectorAll('img, script, b').length")
        tab.play_until(lambda: "t chat" in (text := tab.text) and not re.search("check words|New to ", text))
        host.send("say </script><script>a()</script>")
        tab.wait_for("</script><script>a()</script>")
        assert HOSTILE[:12] in tab.text
        assert "<b>" in tab.text
        assert host.expect("start")["names"][1] == "</title><script>a()"
        host.send("resign")
        assert host.wait() == 0
    tab.choose("Menu", "Replays")

    tab.upload(lambda: tab.press("o"), f"{HOSTILE}.ddlog", b"not a log")
    assert "deepdraft" not in tab.wait_for(f"{HOSTILE}.ddlog is not a Deepdraft log")
    tab.press("Enter")
    tab.page.evaluate(DROP, ["pickle.py", list(b"raise RuntimeError('imported')")])
    tab.wait_for("pickle.py is not a Deepdraft log")
    tab.press("Enter")
    tab.page.evaluate(DROP, ["../from a friend.ddlog", list(host.log.read_bytes())])
    tab.wait_for("next fight")
    assert tab.download(lambda: tab.press("d"))[1] == host.log.read_bytes()
    tab.press("v")
    tab.wait_for("Verified")
    tab.press("Escape", "r")
    tab.wait_for("Review · ")  # A review is the first thing to need pickle.
    tab.press("Escape", "Escape", "Escape")

    tab.choose("Rules")
    assert tab.download(lambda: tab.choose("Write Out")) == ("my-cards.toml", shipped_cards_text().encode())
    tab.press("Escape", "Escape")
    tab.choose("Two at This Keyboard")
    tab.wait_for("What is your name?")
    tab.press("Enter")
    tab.choose("Cards")
    tab.upload(lambda: tab.choose("A file of my own"), "mine.toml", hostile_cards.encode())
    tab.wait_for("mine.toml")
    tab.page.evaluate(DROP, ["dropped.toml", list(hostile_cards.encode())])
    tab.wait_for("use dropped.toml")
    tab.press("Enter")
    tab.wait_for(re.compile("Cards +dropped.toml"))
    assert {"cards/dropped.toml", "setup.json"} <= tab.stored().keys()

    tab.page.evaluate("location.hash = '#join=KQZT&relay=javascript:a()'")
    tab.wait_for("cut short or mistyped")
    assert tab.page.evaluate("document.querySelectorAll('img, script, b').length") == elements
    blocked = "fetch('http://127.0.0.1:9/').catch(() => {}); new Promise(r => onsecuritypolicyviolation = r)"
    assert tab.page.evaluate(f"{blocked}.then(event => event.effectiveDirective)") == "connect-src"
    assert not tab.errors
