"""`srdemo app --demo` in Chromium, with the real model."""

import pytest
from playwright.sync_api import expect

from srdemo.trees.formats.packing import pack
from tests.support.commands import SRDEMO, run, serving
from tests.support.explore_page import choose, expect_alert, graphs, output, panel, paste
from tests.support.trees import DOGS, flat_sentence, tree_of

KEY = "a-key-that-opens-nothing"


def expect_only_explore_and_learn(page, address):
    expect(page.get_by_text("Page not found")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.get_by_test_id("stTopNavLink")).to_have_text(["Explore", "Learn"])
    expect(page.get_by_role("radio", name="Upload")).to_have_count(0)
    assert "x-rate-page" not in page.request.get(f"{address}/rate?study=x").headers
    assert page.request.put(f"{address}/_stcore/upload_file/a/b").status == 405


def expect_service_within_the_limits(page):
    expect(output(page)).to_have_text("The dogs barked at a café.")
    expect(page.get_by_text("“portuguese”, is not on this server")).to_be_visible()
    expect(panel(page, "realization")).to_contain_text("beams:5")
    expect(page.get_by_text("40 words a sentence")).to_be_visible()
    choose(page, "Side by side")  # More requests than are taken at a time.
    expect(panel(page, "closer").locator(".sr-compared")).to_have_count(4)
    expect(page.get_by_role("slider")).to_have_count(0)


def expect_refusals_past_them(page):
    for text, cause in {
        flat_sentence(["word"] * 41): "41 words; this demo’s limit is 40",
        flat_sentence(["a" * 401]): "401 letters; this demo’s limit is 400",
        "Birds sing. " * 100: "1,200 characters; the limit here is 1,000",
        "Birds sing. " * 1700: "20,000 for trees",
    }.items():
        paste(page, text)
        expect_alert(page, cause)
        expect(graphs(page)).to_have_count(0)


def test_a_visit_meets_the_limits_and_stores_nothing(visit, tmp_path):
    """One visit, as a server's and a page's start cost more than all the rest."""
    folder = tmp_path / "data"
    with serving(folder, (*SRDEMO, "app", "--demo"), SRDEMO_OWNER_KEY=KEY) as (address, _):
        link = f"key={KEY}&model=portuguese&beams=10&tree={pack(tree_of(DOGS))}"
        page = visit(f"{address}/studies?{link}")
        expect_only_explore_and_learn(page, address)
        expect_service_within_the_limits(page)
        expect_refusals_past_them(page)
    assert not folder.exists()
    assert not [cookie for cookie in page.context.cookies() if "srdemo" in cookie["name"]]


@pytest.mark.parametrize(
    ("flags", "key", "cause"),
    [(["--demo", "--raters-only"], "", "not both"), ([], "short", "at least 16 characters")],
)
def test_a_start_that_makes_no_sense_is_refused(flags, key, cause):
    result = run("app", *flags, SRDEMO_OWNER_KEY=key)
    assert result.returncode == 1 and cause in result.stderr
