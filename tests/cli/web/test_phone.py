"""The outline in a real browser: by touch alone on a phone, and as a screen reader meets it."""

import io
from itertools import count

import pytest
import zxingcpp
from PIL import Image

from netplay.replay import verify
from tools.browser import PLAIN_HTTP_HOST
from tools.phone import Phone, handset
from tools.scripted import Scripted

pytestmark = [pytest.mark.slow, pytest.mark.timeout(400)]

FAULTS = """() => {
    const faults = [], shown = element => element.checkVisibility() && !element.closest('.spoken');
    const all = Array.from(document.querySelectorAll('#game *')).filter(shown);
    const note = (what, element) => faults.push(`${what}: ${element.outerHTML.slice(0, 150)}`);
    for (const element of all) {
        const box = element.getBoundingClientRect();
        const style = getComputedStyle(element), scrolls = style.overflowY === 'auto';
        if (box.left < 0 || box.right > innerWidth + 0.5) note('off the side', element);
        if (scrolls && element.scrollWidth > element.clientWidth) note('scrolls sideways', element);
        if (parseFloat(style.fontSize) < 12) note('small text', element);
        const isSmall = Math.min(box.width, box.height) < 44;
        if (isSmall && element.matches('button, input')) note('small target', element);
        const mustShow = element.matches('.at-table :is(.question, .foot), .at-table .head *');
        const isSeen = box.top >= 0 && box.bottom <= innerHeight + 0.5;
        const body = element.closest('.body')?.getBoundingClientRect() ?? box;
        const isUncut = box.top >= body.top - 1 && box.bottom <= body.bottom + 1;
        if (mustShow && !(isSeen && isUncut)) note('out of view', element);
    }
    const {fontSize, columns, rows} = deepdraft.table.painter;
    if (fontSize / devicePixelRatio < 12 || columns < 44 || rows.length < 18) faults.push('a cramped board');
    if (document.documentElement.scrollWidth > innerWidth) faults.push('the window scrolls sideways');
    return faults;
}"""


@pytest.fixture
def examine(axe, tmp_path):
    """Checks a screen against every promise made to a phone. Its picture is left in the test's folder."""
    numbers = count()

    def check(phone, words=""):
        phone.wait_for(words)
        phone.page.screenshot(path=tmp_path / f"screen-{next(numbers):02}.png", scale="css")
        assert phone.page.evaluate(FAULTS) == []
        assert serious(axe(phone.tab)) == []
        assert not phone.tab.errors

    return check


def serious(violations):
    return [violation for violation in violations if violation[0] in ("serious", "critical")]


def first_of_each_question(phone, examine):
    """Examines the first question that offers each set of verbs."""
    seen = set()

    def each_turn():
        verbs = phone.find(".choice").evaluate_all("all => all.map(b => b.dataset.action.split(' ')[0])")
        if verbs and frozenset(verbs) not in seen and len(seen) < 4:
            seen.add(frozenset(verbs))
            examine(phone)

    return each_turn


def is_asked(phone, action):
    """And no tip is in the way."""
    return phone.find(f'[data-action^="{action}"]').count() and not phone.button("Got it").count()


def scanned(phone):
    (code,) = zxingcpp.read_barcodes(Image.open(io.BytesIO(phone.page.screenshot())), try_invert=False)
    return code.text


def link_of(host):
    return host.expect("code")["link"].replace("127.0.0.1", PLAIN_HTTP_HOST, 1)


def test_a_visitor_plays_a_race_from_the_link_by_touch_and_then_looks_back_at_it(chromium, examine):
    with Scripted("host", "race", "--lan", "127.0.0.1:0", "--name", "Bo", "--clock", "30+5") as host:
        browser = chromium(**handset(390, 844))
        phone = Phone(browser.open(link_of(host)))
        examine(phone, "Connect?")
        phone.tap("Connect")
        phone.type("Ada <b>")
        examine(phone)
        phone.tap("Done")
        examine(phone, "Your check words")
        phone.tap("Begin")
        examine(phone, "New to The Race?")
        phone.tap("Play")
        host.play_on(lambda turn: turn["legal"][0])
        examine(phone, "Got it")

        phone.tap("Chat")
        phone.type("good lu")
        phone.turn(844, 390)
        phone.type("ck")
        examine(phone)
        phone.tap("Send")
        assert host.expect("chat")["text"] == "good luck"
        phone.tap(phone.find('[data-action="draft 3"]'))
        examine(phone)
        phone.turn(390, 844)
        assert phone.find(".armed").get_attribute("data-action") == "draft 3"
        with browser.asleep():
            host.send("say still there?")
        examine(phone, "still there?")
        drafted = phone.find(".armed .label").inner_text()[:8]
        phone.tap(phone.find(".armed"))
        host.expect("step", seat=1, action="draft 3")
        phone.play_until(lambda: is_asked(phone, "draft 3"))
        phone.tap(phone.find('[data-action="draft 3"]'))
        phone.tap_the_board(drafted)
        assert drafted in phone.find(".detail").inner_text()
        phone.tap_the_board("✦")
        assert "Starter Spell" in phone.find(".detail").inner_text()

        phone.play_until(phone.button("Rematch").count, first_of_each_question(phone, examine))
        examine(phone)
    assert "Ada <b>" in host.expect("start")["names"] and verify(host.log).finished

    assert phone.tab.download(lambda: phone.tap("Download the log"))[1] == host.log.read_bytes()
    phone.tap("Replay", "Next", "Next")
    examine(phone, "Step 2 of")
    phone.tap(phone.find("[type=range]"))
    assert int(phone.find("[type=range]").input_value()) > 5
    phone.tap("More", "Verify")
    examine(phone, "Verified")


def test_a_duel_on_the_smallest_phone_ends_in_a_rematch_and_a_friend(chromium, examine):
    with Scripted(
        "host", "duel", "--lan", "127.0.0.1:0", "--name", "Bo", "--bot", "easy", "--rematches", 1
    ) as host:
        phone = Phone(chromium(**handset(360, 640, 1)).open(link_of(host) + "&name=Ada"))
        phone.play_until(phone.button("Rematch").count, first_of_each_question(phone, examine))
        examine(phone, "Bo wants a rematch")
        phone.tap("Rematch")
        phone.play_until(lambda: is_asked(phone, "go"))
        phone.tap("Menu")
        examine(phone)
        phone.tap("Invite someone to watch")
        examine(phone, "A ticket to watch")
        assert scanned(phone) == phone.find(".verbatim").first.inner_text()
        phone.tap("Back", "Menu", "Legend")
        examine(phone)
        phone.tap("Close", "Menu", "Resign", "Resign")
        assert host.wait() == 0
    assert len(host.all("end")) == 2
    phone.wait_for("Review")
    phone.tap(phone.find(".grid button").last, "Play with a Friend")
    if "What is your name?" in phone.text:
        phone.tap("Done")
    phone.tap("Friends")
    examine(phone, "Invite Bo")


def test_a_phone_hosts_with_a_code_to_scan_and_enter_alone_plays_there_too(chromium, examine):
    with Scripted("host", "--lan", "127.0.0.1:0") as server:
        phone = Phone(chromium(**handset(360, 640)).open(link_of(server).partition("#")[0]))
        phone.tap("Play with a Friend", "Done", "Host the Race")
        examine(phone, "#join=")
        link = scanned(phone).replace(PLAIN_HTTP_HOST, "127.0.0.1")
        with Scripted("join", link, "--bot", "easy") as joiner:
            joiner.expect("start")
            phone.tab.play_until(lambda: len(joiner.all("step", seat=0)) > 2, is_hasty=False)


def test_a_double_tap_opens_a_menu_and_does_nothing_in_it(chromium, page):
    phone = Phone(chromium(**handset(360, 640)).open(page.as_uri()))
    phone.wait_for("Learn to Play")
    assert phone.page.evaluate(DOUBLE_TAP_ON_SETTINGS) == 1
    phone.tap("Theme")
    phone.wait_for("dark")


# Gives how many of the two taps reached the game. Both are stamped at once, however slow the machine is.
DOUBLE_TAP_ON_SETTINGS = """async () => {
    const taps = [1, 2].map(detail => new MouseEvent('click', {bubbles: true, detail}));
    const find = label => [...document.querySelectorAll('#outline button')]
        .find(button => button.textContent.startsWith(label));
    const before = deepdraft.table.said;
    find('Settings').dispatchEvent(taps[0]);
    while (!find('Remember friends')) await new Promise(requestAnimationFrame);
    const between = deepdraft.table.said;
    find('Remember friends').dispatchEvent(taps[1]);
    return Number(between > before) + deepdraft.table.said - between;
}"""


def test_the_lesson_a_solitaire_and_every_menu_by_touch_in_the_light(chromium, page, examine):
    phone = Phone(chromium(**handset(360, 640), color_scheme="light").open(page.as_uri()))
    examine(phone, "Learn to Play")
    phone.tap("Learn to Play", "The Race")
    examine(phone, "Welcome!")
    assert phone.find(".choice:disabled").count() == 6
    phone.play_until(lambda: "That is the whole game" in phone.text, first_of_each_question(phone, examine))
    phone.tap(phone.find(".grid button").last, "Labyrinth", "Done", "Deal")
    phone.type("3")
    phone.tap("Done", "Hard")
    phone.play_until(lambda: is_asked(phone, "go"))
    phone.tap("Hint")
    examine(phone, "Hint: ")
    phone.turn(640, 360)
    examine(phone)
    phone.turn(360, 640)
    phone.play_until(phone.button("Play again").count, first_of_each_question(phone, examine))
    examine(phone)
    name, log = phone.tab.download(lambda: phone.tap("Download the log"))
    phone.tap(phone.find(".grid button").last, "Replays")
    examine(phone)
    phone.tab.upload(lambda: phone.tap("Open a file"), name, log)
    examine(phone, "verified")
    phone.tap("Review")
    examine(phone, "Read it all")
    phone.tap("Back")
    assert phone.tab.download(lambda: phone.tap("Share"))[0].endswith(".html")
    examine(phone, "Ready to send")
    phone.tap("Close", "Back", "Back")
    for *taps, words in [
        ("Rules", "The Race's Tiles", "Cave Rat"),
        ("Rules", "Labyrinth Duel", "The aim"),
        ("Play with a Friend", "Check the Relays", "Try again"),
        ("Play with a Friend", "Join with a Code", "four letters"),
        ("Licences", "Mozilla"),
        ("Settings", "Theme", "dark"),
    ]:
        phone.tap(*taps)
        examine(phone, words)
        while (way_out := phone.find("[data-name=escape]")).count():
            phone.tap(way_out)


def test_a_screen_reader_hears_each_step_once_and_keeps_its_place_in_a_large_window(chromium, axe):
    with Scripted("host", "race", "--lan", "127.0.0.1:0", "--name", "Bo", "--bot", "easy") as host:
        tab = chromium().open(link_of(host) + "&name=Ada")
        page = tab.page
        tab.wait_for("Connect?")
        page.get_by_role("dialog").get_by_role("heading", name="Connect?").wait_for()
        assert serious(axe(tab)) == []
        page.evaluate("""() => {
            window.heard = [];
            new MutationObserver(changes => heard.push(
                ...changes.flatMap(change => Array.from(change.addedNodes, node => node.textContent))
            )).observe(document.querySelector('[role=log]'), {childList: true});
        }""")
        page.get_by_role("button", name="Connect").focus()
        while not page.get_by_role("button", name="Rematch").count():
            assert page.evaluate("document.activeElement.closest('#outline') !== null")
            tab.press("Enter")
            if page.get_by_role("button", name="Confirm").count() and not page.locator(".dialog").count():
                break
        assert page.get_by_role("heading", name="The board").count() and serious(axe(tab)) == []
        confirm = page.locator(".at-table [data-name=enter]")
        confirm.focus()
        while not host.all("end"):
            assert page.evaluate("document.activeElement.dataset.name") == "enter" or host.all("end")
            tab.press("Delete", "Enter")
        page.get_by_role("button", name="Rematch").wait_for()
    heard = " ".join(page.evaluate("heard"))
    told = [line for step in host.all("step") for line in step["text"]]
    assert len(told) > 30
    assert {line: heard.count(line) for line in told} == {line: " ".join(told).count(line) for line in told}
    assert page.evaluate("document.activeElement.closest('#outline') !== null") and not tab.errors
