"""The Studies and Results pages in Chromium. The ratings are simulated."""

import csv

import pytest
from playwright.sync_api import expect

from srdemo.store.roster import Roster
from srdemo.store.studies import Studies
from tests.support.commands import SRDEMO, serving
from tests.support.explore_page import downloaded, expect_alert, give, panel
from tests.support.rate_page import expect_heading, mark, start
from tests.support.studies import careless, join, lines, logged, sentences, system_outputs, work

PUBLIC = "https://rate.example.org"


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    return tmp_path_factory.mktemp("data")


@pytest.fixture(scope="module")
def address(browser, folder):
    with serving(folder, (*SRDEMO, "app", "--public-url", f"{PUBLIC}/")) as (address, _):
        yield address


@pytest.fixture
def page(visit, address, folder):
    return visit(f"{address}/studies?key={(folder / 'owner-key.txt').read_text().strip()}")


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def column(page, table, name):
    return panel(page, table).locator(f'td[data-column="{name}"]')


def test_results_are_shut_without_the_key_from_the_first_request(visit, address):
    expect(visit(f"{address}/results").get_by_role("button", name="Unlock")).to_be_visible()


def test_from_text_files_to_a_ranked_table(page, visit, address, folder):
    expect(page.get_by_role("button", name="Create the study")).to_be_disabled()
    give(page, "references", lines(sentences(30)).decode())
    expect_alert(page, "Add a system to rate")
    names = {"good": "good", "twin": "twin", "poor": "=<b>**poor**"}
    for (system, texts), ratings in zip(system_outputs(30).items(), (387, 474, 900), strict=True):
        give(page, "outputs", lines(texts).decode(), f"{names[system]}.txt")
        expect(panel(page, "estimate")).to_contain_text(f"{ratings} ratings in all")
    # With the human text, readability has 100 outputs in two batches.
    expect(panel(page, "estimate")).to_contain_text("6 raters, each with up to 200 items")
    press(page, "Create the study")
    expect_alert(page, "A study's name has up to 60 letters")
    page.get_by_label("Name of the study").fill("trial")
    press(page, "Create the study")
    expect(panel(page, "open-link")).to_contain_text(f"{PUBLIC}/rate?study=")
    expect(panel(page, "open-link").locator("img")).to_be_visible()

    preview = page.context.new_page()
    preview.goto(f"{address}/rate?preview=trial")
    start(preview)
    mark(preview)
    expect_heading(preview, "Readability: item 2 of 100")
    assert not any(rater.assigned for rater in Roster(folder, "trial").raters())

    stored = Studies(folder).get("trial")
    work(folder, join(folder, stored, 1, name="=<i>$a$"))
    work(folder, join(folder, stored, 2), seed=1)
    work(folder, join(folder, stored, 3), scorer=careless)
    page.reload()
    expect(column(page, "raters", "Meaning check")).to_have_text(["passed", "passed", "failed"])
    expect(column(page, "raters", "Name").first).to_have_text("=<i>$a$")
    to_pay = downloaded(page, page.get_by_role("button", name="approve and pay"))
    assert next(csv.DictReader(to_pay.splitlines()))["Name"] == "'=<i>$a$"
    press(page, "Close the study")
    expect(panel(page, "raters")).to_contain_text("Closed. 600 of 900 ratings.")

    page.get_by_role("link", name="Results →").click()
    page.get_by_role("radio", name="Meaning").click()
    expect(column(page, "systems", "Cluster")).to_have_text(["1", "1", "2"])
    expect(column(page, "systems", "System").last).to_have_text("=<b>**poor**")
    expect(panel(page, "comparisons").locator("svg.marks")).to_contain_text("<0.001*")
    expect(column(page, "comparisons", "Identical").first).to_have_text("67%")
    expect(panel(page, "exports")).to_contain_text("3 raters gave 300 ratings of meaning.")
    expect(panel(page, "exports")).to_contain_text("2 passed, 1 failed (left out)")
    log = downloaded(page, page.get_by_role("button", name="The log"))
    assert len(log.splitlines()) == 601


def test_a_demo_study_in_one_click(page, visit, address, folder):
    press(page, "Make a demo study")
    expect(panel(page, "overview")).to_contain_text("everyday-deep · model:everyday|")
    link = panel(page, "open-link").locator("code").first.inner_text()
    rater = visit(link.replace(PUBLIC, address))
    start(rater)
    mark(rater)
    assert len(logged(folder, "demo")) == 1
    page.get_by_role("link", name="Results →").click()
    expect(panel(page, "systems")).to_contain_text("Not ranked.")


def test_a_study_of_plain_text_says_that_it_was_parsed(visit, address, folder):
    page = visit(f"{address}/studies?key={(folder / 'owner-key.txt').read_text().strip()}")
    expect(page.get_by_role("button", name="Make a demo study")).to_be_visible()
    if Studies(folder).names():
        press(page, "New study")
    give(page, "treebank", " ".join(f"The {n} old dogs barked at us." for n in range(2, 14)))
    expect(panel(page, "estimate")).to_contain_text("12 of 12 trees were parsed by a model")
