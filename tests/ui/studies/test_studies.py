"""The Studies and Results pages in Chromium. The ratings are simulated."""

import csv
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from srdemo.studies.reports.bundle_format import read_bundle
from srdemo.studies.store.roster import Roster
from srdemo.studies.store.studies import Studies
from srdemo.ui.studies import making
from tests.support.commands import SRDEMO, folder_in_memory, serving
from tests.support.explore_page import downloaded, expect_alert, give, panel, wait_until_drawn
from tests.support.rate_page import expect_heading, mark, start
from tests.support.studies import (
    add_study,
    careless,
    choosing,
    join,
    lines,
    sentences,
    system_outputs,
    work,
)
from tests.support.trees import DOGS

PUBLIC = "https://rate.example.org"
NO_SCROLLING = {"width": 1400, "height": 2600}  # Which would shut a menu.


@pytest.fixture(scope="module")
def folder():
    with folder_in_memory() as folder:
        yield folder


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


def test_an_address_opens_its_own_study_or_says_that_there_is_none(visit, address, folder):
    key = (folder / "owner-key.txt").read_text().strip()
    for name in ("older", "newer"):
        add_study(folder, name=name, count=3, batch_size=10)
    try:
        page = visit(f"{address}/results?study=older")
        for typed in ("not the key", key):
            page.get_by_label("Key").fill(typed)
            with page.expect_navigation():
                press(page, "Unlock")
        expect(page.get_by_text("This study has no ratings yet")).to_be_visible()
        assert page.url == f"{address}/results?study=older"
        page.goto(f"{address}/results?study=gone&key={key}")
        expect(page.get_by_text("There is no study “gone”")).to_be_visible()
    finally:
        for name in ("older", "newer"):
            Studies(folder).delete(name, 0)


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
    expect(page.get_by_role("button", name="Close the study")).to_be_disabled()
    expect(panel(page, "raters")).to_contain_text("Closed. 600 of 900 ratings.")

    page.get_by_role("link", name="Results →").click()
    page.get_by_role("radio", name="Meaning").click()
    expect(column(page, "systems", "Cluster")).to_have_text(["1", "1", "2"])
    expect(panel(page, "systems")).to_contain_text("one-sided tests that are not corrected")
    expect(column(page, "systems", "System").last).to_have_text("=<b>**poor**")
    expect(panel(page, "comparisons").locator("svg.marks")).to_contain_text("<0.001*")
    expect(column(page, "comparisons", "Identical").first).to_have_text("67%")
    expect(panel(page, "exports")).to_contain_text("3 raters gave 300 ratings of meaning.")
    expect(panel(page, "exports")).to_contain_text("2 passed, 1 failed (left out)")
    log = downloaded(page, page.get_by_role("button", name="The log"))
    assert len(log.splitlines()) == 601
    with page.expect_download() as download:
        press(page, "The ranked table, as CSV")
    assert download.value.suggested_filename == "trial-table.csv"
    before = download.value.path().read_text()
    assert before.startswith("criterion,system,cluster,")

    # A download has what came in after the page was drawn.
    Studies(folder).set_open("trial", True)
    work(folder, join(folder, stored, 4), items=30)
    assert downloaded(page, page.get_by_role("button", name="The ranked table")) != before
    page.get_by_role("link", name="Studies").click()
    expect(column(page, "raters", "Rater")).to_have_count(4)
    work(folder, join(folder, stored, 5, name="Late"), items=1)
    assert ",Late," in downloaded(page, page.get_by_role("button", name="approve and pay"))


def test_a_demo_study_in_one_click(page, visit, address, folder):
    button = page.get_by_role("button", name="Make a demo study")
    expect(button).to_be_visible()
    wait_until_drawn(page)  # Until then, it may move between a press and its release.
    button.dblclick(delay=200)
    expect(panel(page, "overview")).to_contain_text("everyday-deep · model:everyday|")
    page.get_by_role("link", name="Results →").click()
    expect(panel(page, "conclusion")).to_contain_text("Simulated ratings: those of 5 of 5 raters")
    expect(panel(page, "conclusion")).to_contain_text("On readability, human")
    expect(column(page, "systems", "Cluster")).to_have_count(4)
    expect(column(page, "quality", "Check").last).to_have_text("failed")
    press(page, "Tests")
    page.get_by_text("Holm’s correction").click()
    expect(panel(page, "exports")).to_contain_text("(Holm, 1979)")
    page.keyboard.press("Escape")
    with page.expect_download() as download:
        press(page, "Everything for a paper, as a zip")
    assert read_bundle(download.value.path().read_bytes())[1].options.holm
    page.get_by_role("link", name="Studies").click()
    press(page, "Remove the simulated ratings")
    expect(panel(page, "overview")).to_contain_text("A draft")
    assert "demo-2" not in Studies(folder).names()


def test_two_clicks_whose_runs_overlap_make_one_demo_study(monkeypatch):
    selected = []
    with folder_in_memory() as own, ThreadPoolExecutor(2) as pool:
        monkeypatch.setattr(making, "studies", lambda: Studies(own))
        monkeypatch.setattr(making, "select_study", selected.append)
        list(pool.map(lambda _: making.make_demo(), range(2)))
        assert (Studies(own).names(), selected) == (["demo"], ["demo", "demo"])


def unfold(page, title):
    """Once the script has ended, as until then the last run's parts are on the page too."""
    wait_until_drawn(page)
    expect(page.get_by_text(title, exact=True)).to_have_count(1)
    page.get_by_text(title, exact=True).click()
    expect(page.locator("details", has_text=title).last).to_have_attribute("open", "")
    page.wait_for_function("!document.querySelector('details[style*=overflow]')")


def select(page, key, option):
    panel(page, key).get_by_role("combobox").click()
    page.get_by_role("option", name=option, exact=True).click()


def pick(page, name):
    select(page, "study", name)
    expect_chosen(page, name)


def expect_chosen(page, name):
    expect(panel(page, "study").get_by_role("combobox")).to_have_value(name)


def test_the_chosen_study_and_a_half_filled_form_outlast_a_look_elsewhere(page, folder):
    for name in ("older", "newer"):
        add_study(folder, name=name, count=3, batch_size=10)
    page.set_viewport_size(NO_SCROLLING)
    page.reload()
    pick(page, "older")
    page.get_by_role("link", name="Results", exact=True).click()
    expect(page.get_by_text("no ratings yet")).to_be_visible()
    expect_chosen(page, "older")
    pick(page, "newer")
    expect(page).to_have_url(re.compile("study=newer"))
    page.go_back()
    expect_chosen(page, "older")
    page.get_by_role("link", name="Studies").click()
    expect(panel(page, "overview")).to_be_visible()
    expect_chosen(page, "older")

    press(page, "New study")
    page.get_by_label("Name of the study").fill("half")
    page.get_by_label("Segments", exact=True).fill("7")
    give(page, "treebank", DOGS)
    page.get_by_role("button", name="Deep").click()
    expect(panel(page, "estimate")).to_contain_text("Of the 7 segments asked for")
    expect(panel(page, "estimate")).to_contain_text("each with up to 8 items")
    pick(page, "newer")
    expect(panel(page, "overview")).to_be_visible()
    press(page, "New study")
    expect(page.get_by_label("Name of the study")).to_have_value("half")
    expect(panel(page, "estimate")).to_contain_text("Of the 7 segments asked for")
    expect(panel(page, "estimate")).to_contain_text("each with up to 8 items")


def test_a_draft_is_changed_then_rated_and_put_right(page, address, folder):
    stored, studies = (
        add_study(folder, name="draft", segments=3, batch_size=10, ratings_per_item=1),
        Studies(folder),
    )
    page.set_viewport_size(NO_SCROLLING)
    page.goto(f"{address}/studies?study=draft")
    press(page, "Change the design")
    expect(panel(page, "estimate")).to_be_visible()
    page.get_by_label("Segments", exact=True).fill("30")
    unfold(page, "More choices, and criteria of your own")
    page.get_by_text("A choice between two").click()
    page.get_by_label("Criteria of your own").fill("1")
    page.keyboard.press("Enter")
    page.get_by_label("Name of the criterion").fill("**Polite**")
    page.get_by_label("Statement").fill("It is polite.")
    page.get_by_label("Practice items").fill("Go. | Please go. | B is.")
    page.get_by_label("Practice items").blur()
    expect(panel(page, "estimate")).to_contain_text("With 80% power")
    expect(panel(page, "estimate")).to_contain_text("each with up to 30 items")
    press(page, "Save the changes")
    expect(panel(page, "overview")).to_contain_text(
        "in pairs for readability and meaning and **polite**"
    )
    assert studies.get("draft").study.design.own_criteria[0].practice[0].other == "Please go."
    unfold(page, "Ratings for a given difference, or other assumptions")
    page.get_by_label("Difference, in points").fill("20")
    page.keyboard.press("Enter")
    expect(panel(page, "power")).to_contain_text("sentences to sample from. ")

    unfold(page, "Wording")
    page.get_by_label("Instructions").fill("Typed too late.")
    work(folder, join(folder, stored, 1), items=1, scorer=choosing)
    press(page, "Save the wording")
    expect_alert(page, "Nothing was changed: the study has 1 rating")
    expect(page.get_by_label("Instructions")).to_have_value("Typed too late.")

    unfold(page, "More places")
    page.get_by_label("Ratings for each item").fill("5")
    press(page, "Raise")
    expect(page.get_by_text("It now takes")).to_be_visible()
    assert studies.get("draft").study.design.ratings_per_item == 5

    (rater,) = [each.pseudonym for each in Roster(folder, "draft").raters() if each.rated]
    unfold(page, "Exclude or erase a rater")
    select(page, "managed-draft", rater)
    press(page, "Exclude")
    expect(page.get_by_role("button", name="Exclude", exact=True)).to_be_disabled()
    expect(column(page, "raters", "Status")).to_have_text("excluded")

    unfold(page, "Rename, copy, archive or delete")
    page.get_by_label("New name").fill("renamed")
    press(page, "Rename")
    expect_chosen(page, "renamed")
    page.get_by_label("New name").fill("copied")
    press(page, "Copy to a new draft")
    expect(panel(page, "overview")).to_contain_text("A draft")
    unfold(page, "Rename, copy, archive or delete")
    press(page, "Delete the study")
    expect(page.get_by_role("dialog")).to_contain_text("links that you have sent will stop")
    assert "copied" in studies.names()
    press(page, "Delete it")
    expect(page.get_by_text("Deleted “copied”, with 0 ratings.")).to_be_visible()
    page.goto(f"{address}/studies?study=renamed")
    expect(panel(page, "raters")).to_be_visible()
    unfold(page, "Rename, copy, archive or delete")
    press(page, "Archive")
    expect(panel(page, "raters")).to_contain_text("Archived.")
    press(page, "Delete the study")
    press(page, "Delete it and 1 rating")
    expect(page.get_by_text("Deleted “renamed”, with 1 rating.")).to_be_visible()
    assert not {"draft", "renamed", "copied"} & set(studies.names())


def test_a_study_of_plain_text_says_that_it_was_parsed(visit, address, folder):
    page = visit(f"{address}/studies?key={(folder / 'owner-key.txt').read_text().strip()}")
    expect(page.get_by_role("button", name="Make a demo study")).to_be_visible()
    if Studies(folder).names():
        press(page, "New study")
    give(page, "treebank", " ".join(f"The {n} old dogs barked at us." for n in range(2, 14)))
    expect(panel(page, "estimate")).to_contain_text("12 of 12 trees were parsed by a model")
