"""What makes it a page: the window, the pointer, typing, files, sound, and texts that try to be more."""

import re

import pytest

from engine.race import shipped_cards_text
from tests.cli.web.conftest import link_to
from tools.browser import handset
from tools.scripted import Scripted

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

HOSTILE = "<img src=x onerror=a()>"

FOREIGN_ELEMENTS = "document.querySelectorAll('img, script, u').length"
COUNT_SOUNDS = """const start = AudioBufferSourceNode.prototype.start;
window.sounds = [];
AudioBufferSourceNode.prototype.start = function () {
    sounds.push(Math.max(...this.buffer.getChannelData(0).slice(0, 9999)));
    start.call(this);
}"""
NOTE_THE_GLIDES = """const {animate} = Element.prototype;
window.glides = [];
Element.prototype.animate = function (...how) {
    glides.push(this.dataset.key);
    return animate.apply(this, how);
}"""
LISTEN = """() => {
    window.heard = [];
    const note = ({addedNodes}) => heard.push(...[...addedNodes].map(node => node.textContent));
    new MutationObserver(changes => changes.forEach(note))
        .observe(document.querySelector('[role=log]'), {childList: true});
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

    tab.page.emulate_media(color_scheme="light")
    tab.wait_until("document.documentElement.dataset.theme === 'light'")

    devtools = browser.context.new_cdp_session(tab.page)
    tab.press("Tab", "Tab", "ArrowDown", "ArrowDown")
    assert tab.page.evaluate("document.activeElement.textContent").startswith("Learn to Play")
    for keys in ({"key": "r", "ctrlKey": True}, {"key": "l", "metaKey": True}, {"key": "F5"}):
        assert tab.page.evaluate(IS_LEFT_TO_THE_BROWSER, keys)

    tab.choose("Settings", "Name")
    devtools.send("Input.imeSetComposition", {"text": "り", "selectionStart": 1, "selectionEnd": 1})
    devtools.send("Input.insertText", {"text": "李"})
    tab.page.evaluate("navigator.clipboard.writeText(' Zoë')")
    tab.press("Control+v", "Enter")
    tab.wait_for("李 Zoë")
    for switch in ("off", "on"):
        tab.page.get_by_role("group", name="Sound").get_by_text(switch).click()
    assert 0.1 < tab.wait_until("sounds[0]") < 1
    tab.press("Escape")

    tab.choose("Licences")
    assert "Deepdraft contributors" in tab.text
    tab.press("Escape")
    tab.choose("Play the Computer", "The Race")
    tab.play_until(lambda: "Your turn" in tab.page.title())
    tab.play_until(tab.button("Draft").count)
    assert not tab.page.evaluate(IS_LEFT_TO_THE_BROWSER, {"key": "ArrowDown"})
    tab.press("h")
    tab.page.wait_for_selector(".says .tone-hint")
    assert "李 Zoë" in tab.stored()["settings.toml"].decode()
    assert [url for url in requests if not url.startswith(("blob:", "data:"))] == [page.as_uri()]
    assert not tab.errors


def test_a_name_and_a_code_are_typed_before_python_has_started_and_one_enter_joins(chromium, page_for, amqtt):
    with Scripted("host", "duel", "--relay", amqtt.url, "--name", "Bo") as host:
        tab = chromium().open(page_for(amqtt.url).as_uri())
        tab.page.get_by_label("Your name").fill("Ada")
        tab.page.get_by_label("A friend's code").fill(host.code.lower())
        tab.page.keyboard.press("Enter")
        assert not tab.page.evaluate("window.deepdraft?.screen.html")
        assert host.expect("start")["names"] == ["Bo", "Ada"]


def test_back_forward_and_reload_go_through_what_is_open_and_lose_no_room(chromium, page_for, amqtt):
    tab = chromium().open(page_for(amqtt.url).as_uri())

    def travel(by, words):
        tab.page.evaluate(f"history.go({by})")
        tab.wait_for(words)

    tab.button("Settings").dblclick()
    assert tab.page.get_by_role("dialog").count() == 0 and "settings.toml" not in tab.stored()
    tab.choose("Name")
    tab.page.evaluate("history.back()")
    tab.page.get_by_role("dialog").wait_for(state="detached")
    travel(-1, "Learn to Play")
    travel(1, "Remember friends")
    tab.choose("Back", "Play with a Friend", "Done", "Host the Race")
    code = tab.wait_until("document.title.match(/^Room (....)/)")[1]
    travel(-1, f"Back to room {code}")
    travel(1, "Tell your friend")
    tab.page.reload()
    tab.wait_for("Tell your friend")
    travel(-1, f"Back to room {code}")
    with Scripted("join", code, "--relay", amqtt.url, "--name", "Bo"):
        tab.wait_for("check words")
        tab.choose("Begin", "Play")
        tab.wait_for("Slot 6")
        travel(-1, "My games")
        travel(1, "Slot 6")
        assert "check words" not in tab.text
    assert not tab.errors


def test_on_a_phone_the_rivals_dungeon_opens_with_a_tap_and_a_screen_reader_hears_each_step_once(
    chromium, page
):
    tab = chromium(**handset(360, 560)).open(page.as_uri())
    tab.choose("Play a race", "Play")
    tab.page.evaluate(LISTEN)
    tab.point_until(lambda: "for room 4" in tab.text, by_touch=True)
    drafts = [line for line in tab.page.evaluate("heard") if " drafts the " in line]
    assert len(drafts) == len(set(drafts)) >= 3
    assert tab.page.get_by_role("group", name="Choices").locator("[data-action]").count() == 6
    for name, shown, shut in (("Normal Bot", "far", "near"), ("Player", "near", "far")):
        tab.page.get_by_role("button", name=f"Show {name}'s dungeon").tap()
        assert tab.page.is_visible(f".{shown} .dungeon") and not tab.page.is_visible(f".{shut} .dungeon")
    tab.page.get_by_role("button", name="Show Normal Bot's dungeon").tap()
    tab.page.wait_for_selector(".far .dungeon")
    tab.page.evaluate("history.back()")
    tab.page.wait_for_selector(".near .dungeon")


def test_pieces_are_seen_to_move_unless_motion_is_reduced(chromium, page):
    browser = chromium(reduced_motion="no-preference")
    browser.context.add_init_script(NOTE_THE_GLIDES)
    tab = browser.open(page.as_uri())
    tab.choose("Two at This Keyboard", "Done", "The Race", "Play")
    card = tab.page.locator('[data-action="draft 5"]')
    tile, last = (tab.page.locator(f'[data-action="draft {n}"]').get_attribute("data-tile") for n in (5, 6))
    card.dblclick()
    tab.wait_until("glides.some(key => key.startsWith('gold '))")
    assert {f"tile {tile}", f"tile {last}"} <= set(tab.page.evaluate("glides"))
    assert tab.page.locator(f'.dungeon [data-tile="{tile}"]').count() == 1
    tab.page.emulate_media(reduced_motion="reduce")
    tab.wait_until("document.getElementById('layers').dataset.pace === '0'")
    tab.page.evaluate("glides.length = 0")
    tab.play_until(lambda: tab.page.locator(".dungeon [data-tile]").count() > 2)
    assert tab.page.evaluate("glides") == []


def test_files_come_and_go_and_every_text_stays_text(chromium, page, amqtt, tmp_path):
    cards = tmp_path / "cards.toml"
    hostile_cards = re.sub(
        r'(?m)^name = "(\w+)[^"]*"', lambda m: f'name = "<u>{m.start()}</u>"', shipped_cards_text()
    )
    cards.write_text(hostile_cards, encoding="utf-8")
    with Scripted("host", "race", "--relay", amqtt.url, "--name", HOSTILE, "--cards", cards) as host:
        tab = chromium().open(link_to(host, amqtt, page, name="</title><script>a()"))
        tab.wait_for("Connect")
        elements = tab.page.evaluate(FOREIGN_ELEMENTS)
        tab.play_until(tab.button("Chat").count)
        host.send("say </script><script>a()</script>")
        tab.wait_for("</script><script>a()</script>")
        assert HOSTILE[:12] in tab.text
        assert "<u>" in tab.text
        assert tab.page.evaluate(FOREIGN_ELEMENTS) == elements
        assert host.expect("start")["names"][1] == "</title><script>a()"
        host.send("resign")
        assert host.wait() == 0
    tab.choose("Main menu", "Replays")

    tab.upload(lambda: tab.choose("Open a file"), f"{HOSTILE}.ddlog", b"not a log")
    assert "deepdraft" not in tab.wait_for(f"{HOSTILE}.ddlog is not a Deepdraft log")
    tab.press("Enter")
    tab.page.evaluate(DROP, ["pickle.py", list(b"raise RuntimeError('imported')")])
    tab.wait_for("pickle.py is not a Deepdraft log")
    tab.press("Enter")
    tab.page.evaluate(DROP, ["../from a friend.ddlog", list(host.log.read_bytes())])
    tab.wait_for("Step 0 of")
    assert tab.download(lambda: tab.press("d"))[1] == host.log.read_bytes()
    tab.press("v")
    tab.wait_for("Verified")
    tab.press("Escape")
    tab.press("r")
    tab.wait_for("The chances are estimates")  # A review is the first thing to need pickle.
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
    tab.wait_for(re.compile("^dropped.toml"))
    assert {"cards/dropped.toml", "setup.json"} <= tab.stored().keys()

    tab.page.evaluate("location.hash = '#join=KQZT&relay=javascript:a()'")
    tab.wait_for("cut short or mistyped")
    assert tab.page.evaluate(FOREIGN_ELEMENTS) == elements
    blocked = "fetch('http://127.0.0.1:9/').catch(() => {}); new Promise(r => onsecuritypolicyviolation = r)"
    assert tab.page.evaluate(f"{blocked}.then(event => event.effectiveDirective)") == "connect-src"
    assert not tab.errors
