"""The page that `export --html` writes, in a real browser."""

import re

import pytest

from cli.share import page as replay_page
from netplay.replay import load
from tests.netplay.matches import played

pytestmark = pytest.mark.slow

PHONE = {
    "viewport": {"width": 360, "height": 640},
    "is_mobile": True,
    "has_touch": True,
    "device_scale_factor": 2,
}
HOSTILE = ("<img src=x onerror=", "</script>$data")


@pytest.fixture
def address(tmp_path, real_cache, monkeypatch):
    monkeypatch.setenv("DEEPDRAFT_CACHE", str(real_cache))
    shared = replay_page.make(replay_page.load_to_share(played("duel", steps=14, names=HOSTILE)))
    (path := tmp_path / "match.html").write_bytes(shared.page)
    return path.as_uri()


def opened(browser, address):
    tab = browser.open(address)
    tab.page.wait_for_selector("#board .side, #board .maze")
    return tab


def step(tab):
    return int(tab.page.input_value("#place"))


def board(tab):
    return tab.page.inner_text("#board")


def test_on_a_desktop_it_follows_the_replays_keys_and_fetches_and_runs_nothing_else(address, chromium, axe):
    browser, asked_for = chromium(), []
    browser.context.on("request", lambda request: asked_for.append(request.url))
    tab = opened(browser, address)
    first, last, visited = board(tab), int(tab.page.get_attribute("#place", "max")), [step(tab)]
    for key in ("ArrowRight", "Enter", "ArrowLeft", "End", "PageUp", "Home", "PageDown", "Home"):
        tab.page.keyboard.press(key)
        visited.append(step(tab))
    assert visited == [0, 1, 2, 1, last, max(0, last - 10), 0, min(10, last), 0]
    tab.page.keyboard.press("F")
    assert re.search("fight|commit", tab.page.inner_text("#caption"), re.IGNORECASE)
    assert board(tab) != first
    tab.page.keyboard.press("Space")
    assert tab.page.get_attribute("#play", "aria-label") == "Pause"
    tab.page.wait_for_selector(f"#story li:nth-child({step(tab) + 2})[aria-current]")
    assert all(name in tab.page.inner_text("main .sheet h2") for name in HOSTILE)
    assert (tab.page.locator("img").count(), tab.errors, asked_for) == (0, [], [address])
    assert axe(tab) == []
    injected = (
        "document.body.append(Object.assign(document.createElement('script'), {text: 'window.ran = 1'}))"
    )
    tab.page.evaluate(injected)
    assert tab.page.evaluate("window.ran") is None


def test_on_a_phone_it_fits_and_follows_taps(address, chromium, axe):
    tab = opened(chromium(**PHONE, color_scheme="light"), address)
    assert tab.page.evaluate("document.documentElement.scrollWidth") == 360
    for control in tab.page.locator("button:visible, input, summary").all():
        box = control.bounding_box()
        assert min(box["width"], box["height"]) >= 44
    visited = []
    for label in ("Next", "Next", "Previous", "Next"):
        tab.page.get_by_label(label, exact=True).tap()
        visited.append(step(tab))
    assert visited == [1, 2, 1, 2]
    tab.page.tap('[data-look="e5"]')
    assert "e5" in tab.page.inner_text("#caption")
    tab.page.tap("#place", position={"x": 100, "y": 20})
    assert step(tab) > 2
    tab.page.locator("#story li").nth(3).tap()
    assert step(tab) == 3
    for summary in tab.page.locator("summary").all():
        summary.tap()
    assert (axe(tab), tab.errors) == ([], [])


def test_with_no_script_it_still_tells_the_result_and_the_story(address, chromium):
    tab = chromium(java_script_enabled=False).open(address)
    assert "Unfinished after 13 steps" in tab.page.inner_text("#result")
    assert tab.page.locator(".graph").is_visible()
    assert HOSTILE[0] in tab.page.inner_text("#story")


def test_the_browser_game_opens_a_page_and_shares_its_match_as_a_download(address, chromium, page, tmp_path):
    tab = chromium().open(page.as_uri())
    tab.choose("Replays")
    tab.wait_for("Open a file")
    with tab.page.expect_file_chooser() as chooser:
        tab.choose("Open a file")
    chooser.value.set_files(tmp_path / "match.html")
    tab.wait_for("Step 0 of")
    with tab.page.expect_download() as download:
        tab.choose("Menu", "Share")
    tab.wait_for("Ready to send")
    download.value.save_as(shared := tmp_path / "shared.html")
    assert load(shared).log_bytes == load(tmp_path / "match.html").log_bytes
    assert "Step 0" in opened(chromium("friend"), shared.as_uri()).page.inner_text("#caption")
    assert "game-icons.net" in shared.read_text(encoding="utf-8")
