"""Every kind of screen, with the longest names, at each size and in each theme."""

import asyncio
import os

import pytest

from cli.builder import art
from tools.browser import handset
from tools.pictures.scenes import as_a_page, scenes

pytestmark = [pytest.mark.slow, pytest.mark.timeout(600)]

FAULTS = """fits => {
    const top = document.querySelector('#layers > :last-child'), game = document.getElementById('game');
    const roots = [top, document.querySelector('#door:not([hidden], [inert])')].filter(Boolean);
    const all = selector => roots.flatMap(root => [...root.querySelectorAll(selector)])
        .filter(each => each.checkVisibility({visibilityProperty: true}) && !each.closest('.spoken'));
    const named = each => `${each.tagName}.${each.className} ${each.textContent.slice(0, 20)}`;
    const faults = [];
    if (game.scrollWidth > game.clientWidth) faults.push(`${game.scrollWidth} px wide`);
    const mustFit = fits && top.querySelector('.table');
    if (mustFit && game.scrollHeight > innerHeight) faults.push(`${game.scrollHeight} px high`);
    for (const each of all('*')) {
        const hasText = [...each.childNodes].some(node => node.nodeType === 3 && node.data.trim());
        const size = parseFloat(getComputedStyle(each).fontSize);
        if (hasText && size < 12) faults.push(`small type: ${named(each)}`);
    }
    for (const each of all('button, input, summary')) {
        const {width, height} = each.getBoundingClientRect();
        if (Math.min(width, height) < 43.9) faults.push(`${width} by ${height}: ${named(each)}`);
    }
    for (const each of all('[data-action], #confirm, .lead')) {
        each.scrollIntoView({block: 'nearest', inline: 'nearest'});
        const {x, y, width, height} = each.getBoundingClientRect();
        const hit = document.elementFromPoint(x + width / 2, y + height / 2);
        if (!each.contains(hit)) faults.push(`covered: ${named(each)}`);
    }
    return [...new Set(faults)].slice(0, 3);
}"""


@pytest.fixture(scope="module")
def pages(downloads, tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(os.environ, "DEEPDRAFT_HOME", str(tmp_path_factory.mktemp("home")))
        found = asyncio.run(scenes())
    assert {
        "race-miss",
        "race-count",
        "duel-wager",
        "duel-dice",
        "labyrinth-dragon",
        "duel-end",
    } <= found.keys()
    pictures = art.from_downloads(downloads)
    return lambda theme: ((name, as_a_page(picture, theme, pictures)) for name, picture in found.items())


def faults(tab, pages, check):
    found = {}
    for name, page in pages:
        tab.page.set_content(page)
        tab.page.evaluate("document.fonts.ready")
        found[name] = check(tab)
    return {name: each for name, each in found.items() if each}


@pytest.mark.parametrize(
    "size",
    [
        (360, 560),
        (390, 844),
        (568, 320),
        (640, 280),
        (683, 340),
        (820, 1100),
        (1366, 680),
        (1920, 1080),
        (2560, 1440),
    ],
    ids=str,
)
def test_a_table_fits_with_no_small_type_no_small_target_and_no_choice_covered(pages, chromium, size):
    tab = chromium(**handset(*size, density=1)).open("about:blank")
    assert faults(tab, pages("dark"), lambda tab: tab.page.evaluate(FAULTS, True)) == {}


@pytest.mark.parametrize("size", [(360, 560), (1366, 680)], ids=str)
def test_with_the_default_font_doubled_every_choice_can_still_be_reached(pages, chromium, size):
    browser = chromium(**handset(*size, density=1))
    tab = browser.open("about:blank")
    browser.context.new_cdp_session(tab.page).send("Page.setFontSizes", {"fontSizes": {"standard": 32}})
    assert faults(tab, pages("dark"), lambda tab: tab.page.evaluate(FAULTS, False)) == {}
    assert tab.page.evaluate("getComputedStyle(document.documentElement).fontSize") == "32px"


@pytest.mark.parametrize(("theme", "size"), [("dark", (360, 560)), ("light", (1920, 1080))], ids=str)
def test_axe_finds_nothing(pages, chromium, axe, theme, size):
    tab = chromium(**handset(*size, density=1)).open("about:blank")
    assert faults(tab, pages(theme), axe) == {}


SELECT = """([row, choice, count, selected]) => {
    const buttons = Array.from({length: count},
        (_, n) => `<button class="${choice}" aria-pressed="${n === selected}">${n}</button>`);
    const html = `<div id="t" class="race"><div class="${row}">${buttons.join('')}</div></div>`;
    deepdraft.screen.show({html, title: '', theme: 'dark', pace: 0, front: false, heard: 0});
    const chosen = document.querySelector('#t [aria-pressed=true]'), box = chosen.getBoundingClientRect();
    const hit = document.elementFromPoint(box.x + box.width / 2, box.y + box.height / 2);
    return [hit === chosen, chosen.parentElement.scrollLeft > 0];
}"""


@pytest.mark.parametrize("row", [("options many", "choice", 7), ("bars", "bar", 30)], ids=["race", "wager"])
def test_the_selected_choice_is_brought_into_view_in_a_row_that_scrolls(chromium, page, row):
    tab = chromium(**handset(360, 560)).open(page.as_uri())
    tab.choose("Play a race")
    for selected, has_scrolled in ((1, False), (row[-1] - 1, True), (0, False)):
        assert tab.page.evaluate(SELECT, [*row, selected]) == [True, has_scrolled]
