"""The checks that every page is held to can fail."""

import pytest

from tests.support.pages.chromium import PHONE
from tests.support.pages.inspection import faults_of

pytestmark = pytest.mark.browser

PAGE = """<!doctype html><html lang="en"><title>A page</title>
<style>.big, .tabs a {{ display: block; box-sizing: border-box; width: 44px; height: 44px }}</style>
<main><h1>A page</h1>{}</main>"""
BIG_LINK = '<a class="big" href="/">Go</a>'


@pytest.fixture
def faults_in(browser):
    def inspect(html):
        page.set_content(PAGE.format(html))
        return faults_of(page)

    with browser.new_page(viewport=PHONE) as page:
        yield inspect


@pytest.mark.parametrize(
    ("html", "fault"),
    [
        ('<button class="big" style="height: 43px">Go</button>', "small target"),
        ('<button class="big" style="width: 43px">Go</button>', "small target"),
        ('<ul><li><a href="/">A link by itself</a></li></ul>', "small target"),
        ('<h2><a href="/">A link</a> in a heading</h2>', "small target"),
        ('<label><input type="checkbox"> A low label</label>', "small target"),
        ('<details><summary class="big">Fold</summary><button>Go</button></details>', "small target"),
        (f'{BIG_LINK}<a class="big" href="/" style="margin-top: -5px">Stop</a>', "overlapping targets"),
        ('<nav class="tabs"><a href="/" style="font-size: 11px">Go</a></nav>', "small label"),
        ('<nav class="tabs"><a href="/" style="overflow: hidden">Workshop</a></nav>', "label cut off"),
        (
            '<nav class="tabs" style="overflow: auto"><a href="/" style="margin-left: 400px">Go</a></nav>',
            "cut off",
        ),
        ('<p style="width: 400px">Too wide</p>', "scrolls sideways"),
        ('<input class="big">', "label at"),
    ],
)
def test_a_fault_is_found(faults_in, html, fault):
    (found,) = faults_in(html)
    assert fault in found


def test_a_link_in_a_sentence_may_be_small_and_so_may_a_box_in_a_big_label(faults_in):
    sentence = '<p>You can <a href="/">go home</a> now.</p>'
    assert faults_in(f'{sentence}<label class="big"><input type="checkbox">A</label>{BIG_LINK}') == []
