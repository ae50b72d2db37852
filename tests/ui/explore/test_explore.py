"""The Explore page in Chromium, with the real model."""

import csv
import re
import shutil
import sys
from pathlib import Path

import pytest
from playwright.sync_api import expect

from srdemo import linearize, to_task_format
from tests.support.commands import serving
from tests.support.explore_page import (
    choose,
    downloaded,
    expect_alert,
    graphs,
    log_rows,
    output,
    panel,
    paste,
    rate,
    upload,
    wait_until_drawn,
)
from tests.support.trees import BIRDS, CYCLE, DOGS, FIXTURES, HOSTILE, flat_sentence, tree_of

BARKED = "The dogs barked at a café."


def test_from_a_pasted_tree_to_a_row_in_the_log(page, data_folder):
    paste(page, DOGS)
    expect(graphs(page).nth(0)).to_contain_text("barked")
    expect(graphs(page).nth(1)).to_contain_text("lin=+1")
    string = linearize(tree_of(DOGS), "shallow")
    expect(panel(page, "linearized").locator("code")).to_have_text(string)
    panel(page, "linearized").get_by_role("button", name="Copy").click()
    assert page.evaluate("navigator.clipboard.readText()") == string
    expect(output(page)).to_have_text(BARKED)
    expect(panel(page, "realization")).to_contain_text(" s on ")
    rate(page, "readability", 0.9)

    choose(page, "Deep")
    expect(graphs(page).nth(1)).to_contain_text("A1")
    expect(panel(page, "realization")).to_contain_text("track:deep")
    expect(panel(page, "readability").get_by_role("slider")).to_have_attribute(
        "aria-valuetext", "not set"
    )
    rate(page, "meaning", 0.25)

    first, second = log_rows(data_folder)[-2:]
    assert (first["criterion"], first["system"], first["output"]) == (
        "readability",
        "everyday-shallow",
        BARKED,
    )
    assert (second["criterion"], second["system"], second["reference"]) == (
        "meaning",
        "everyday-deep",
        BARKED,
    )
    assert second["output"] == output(page).inner_text()
    assert [int(first["score"]), int(second["score"])] == pytest.approx([90, 25], abs=2)
    expect(page.get_by_text("Your ratings (2)")).to_be_visible()
    with page.expect_download() as download:
        page.get_by_role("button", name="Download as CSV").last.click()
    log = (data_folder / "studies/explore/ratings.csv").read_bytes().splitlines()
    assert Path(download.value.path()).read_bytes().splitlines() == [log[0], *log[-2:]]


def test_a_scale_starts_unset_takes_keys_and_saves_zero_once(page, data_folder):
    rate(page, "meaning", 0.5)
    before = len(log_rows(data_folder))
    scale = panel(page, "readability")
    scale.get_by_role("button").click()
    expect(scale).to_contain_text("place your mark on the bar first")
    page.keyboard.press("Home")
    scale.get_by_role("button").dblclick()
    expect(scale).to_contain_text("Saved.")
    assert [row["score"] for row in log_rows(data_folder)[before:]] == ["0"]


def test_a_mark_stays_while_the_other_scale_is_saved(page, data_folder):
    # Its graphs are slow enough to show a scale that is cleared.
    paste(page, flat_sentence(["bird"] * 40))
    expect(output(page)).not_to_contain_text("The keys")
    panel(page, "meaning").get_by_role("slider").press("End")
    rate(page, "readability", 0.5)
    expect(page.get_by_text("Your ratings (1)")).to_be_visible()
    panel(page, "meaning").get_by_role("button").click()
    expect(page.get_by_text("Your ratings (2)")).to_be_visible()
    assert log_rows(data_folder)[-1]["score"] == "100"


def test_ratings_outlast_a_reload_and_belong_to_their_visitor(page, visit, server):
    rate(page, "meaning", 0.5)
    page.reload()
    expect(page.get_by_text("Your ratings (1)")).to_be_visible()
    expect(panel(page, "meaning")).to_contain_text("Saved.")
    assert "srdemo_visitor" not in page.evaluate("document.cookie")
    other = visit(server[0], has_touch=True)
    panel(other, "meaning").get_by_role("slider").tap()
    expect(other.get_by_text("Your ratings")).to_have_count(0)
    panel(other, "meaning").get_by_role("button").tap()
    expect(other.get_by_text("Your ratings (1)")).to_be_visible()


def test_stepping_and_jumping_through_a_file(page):
    upload(page, (DOGS + CYCLE + BIRDS).replace("\n", "\r\n").encode(), "trees.txt")
    expect(output(page)).to_have_text(BARKED)
    page.get_by_role("button", name="Next").click()
    expect_alert(page, "Line 13: there is no root")
    expect(output(page)).to_have_count(0)
    page.get_by_label("Sentence (1 to 3)").fill("3")
    page.keyboard.press("Enter")
    expect(output(page)).to_have_text("Birds sing!")
    choose(page, "Example")
    expect(output(page)).to_contain_text("The keys")
    choose(page, "Upload")
    expect(output(page)).to_have_text("Birds sing!")
    upload(page, (DOGS * 4).encode())
    expect(page.get_by_label("Sentence (1 to 4)")).to_have_value("1")


def test_a_deep_input_sets_the_track_and_takes_a_typed_reference(page, data_folder):
    paste(page, to_task_format(tree_of(BIRDS), "deep"))
    expect(panel(page, "realization")).to_contain_text("track:deep")
    page.get_by_label("Meaning needs a reference").fill("=1+1 <b>birds</b>")
    page.keyboard.press("Enter")
    expect(panel(page, "meaning").locator(".reference")).to_have_text("=1+1 <b>birds</b>")
    rate(page, "meaning", 0.1)
    assert log_rows(data_folder)[-1]["reference"] == "'=1+1 <b>birds</b>"

    page.get_by_label("Meaning needs a reference").fill("Another reference")
    page.keyboard.press("Enter")
    expect(panel(page, "meaning")).to_contain_text("You have rated this sentence already")
    expect(panel(page, "meaning").locator(".reference")).to_have_text("=1+1 <b>birds</b>")
    expect(page.get_by_role("button", name="Save meaning")).to_be_disabled()


def test_a_file_its_place_and_the_options_outlast_a_visit_to_another_page(page):
    upload(page, (DOGS + BIRDS).encode())
    page.get_by_role("button", name="Next").click()
    expect(output(page)).to_have_text("Birds sing!")
    page.get_by_role("button", name="Options").click()
    page.get_by_text("Constrained decoding").click()
    expect(panel(page, "realization")).to_contain_text("constraints:off")
    page.get_by_role("link", name="Evaluate").click()
    expect(page.get_by_role("button", name="Unlock")).to_be_visible()
    expect(output(page)).to_have_count(0)
    page.get_by_role("link", name="Explore").click()
    expect(page.get_by_label("Sentence (1 to 2)")).to_have_value("2")
    expect(panel(page, "realization")).to_contain_text("constraints:off")
    upload(page, DOGS.encode())
    expect(graphs(page).first).to_contain_text("barked")


def test_differences_are_marked_and_constraints_can_be_turned_off(page):
    paste(page, DOGS.replace("= The dogs", "= The cats"))
    expect(page.locator("mark")).to_have_text(["dogs", "cats"])
    page.get_by_role("button", name="Options").click()
    page.get_by_text("Constrained decoding").click()
    expect(panel(page, "realization")).to_contain_text("constraints:off")


def test_text_stays_text(page):
    paste(page, flat_sentence(HOSTILE).replace("\tflat\t", "\t<i>&lt;\t", 1))
    expect(page.locator(".sr-original")).to_have_text(" ".join(HOSTILE))
    # The last tree's graphs stay until the script ends.
    expect(graphs(page)).to_contain_text(["שלום", "שלום"])
    expect(graphs(page)).to_have_count(2)
    for drawing in (graphs(page).nth(0), graphs(page).nth(1), panel(page, "arcs")):
        for text in (*HOSTILE, "<i>&lt;"):
            exactly = re.compile(rf"^\s*{re.escape(text)}\s*$")
            expect(drawing.locator("text", has_text=exactly)).not_to_have_count(0)
    expect(panel(page, "linearized").locator(".sr-node")).to_contain_text(HOSTILE[1:3])
    expect(output(page).locator(".sr-node")).to_have_text(HOSTILE, ignore_case=True)
    paste(page, CYCLE.replace("\tBirds", "\t<b>**x**:smile:"))
    expect_alert(page, "“<b>**x**:smile:”")


def test_bad_input_gets_its_cause_and_stays_in_the_box(page):
    paste(page, "1\tBirds\tbird")
    expect_alert(page, "Line 1: expected 10 columns")
    expect(page.get_by_role("textbox")).to_have_value("1\tBirds\tbird")
    paste(page, "Birds sing. " * 2000)
    expect_alert(page, "the limit here is 20,000")
    paste(page, flat_sentence(["x"] * 251))
    expect_alert(page, "the limit for realizing is 250")
    upload(page, DOGS.encode("cp1252"))
    expect_alert(page, "not UTF-8")


def test_a_failed_save_says_so_and_can_be_repeated(page, data_folder):
    database = data_folder / "srdemo.sqlite3"
    saved = shutil.copy(database, data_folder / "copy")
    database.write_bytes(b"damaged" * 100)
    scale = panel(page, "readability")
    try:
        scale.get_by_role("slider").click()
        scale.get_by_role("button").click()
        expect(scale.get_by_role("alert")).to_contain_text("This rating was not saved")
    finally:
        shutil.copy(saved, database)
    scale.get_by_role("button").click()
    expect(scale).to_contain_text("Saved.")


@pytest.mark.skipif(sys.platform != "linux", reason="It reads the server's memory map.")
def test_the_server_itself_never_loads_torch(page, server):
    libraries = Path(f"/proc/{server[1].pid}/maps").read_text()
    assert "sqlite3" in libraries
    assert "libtorch" not in libraries


def test_without_the_base_model_the_graph_shows_and_the_cause_is_given(visit, tmp_path):
    empty = {name: str(tmp_path / "cache") for name in ("HF_HUB_CACHE", "SRDEMO_CACHE_DIR")}
    with serving(tmp_path, HF_HUB_OFFLINE="1", **empty) as (address, _):
        page = visit(address)
        expect(graphs(page).first).to_contain_text("cabinet")
        expect_alert(page, "is not on this computer yet")
        expect(page.get_by_role("button", name="Try again")).to_be_visible()
        expect(output(page)).to_have_count(0)


def lit(page):
    return page.locator(".sr-lit")


def click_row(page, row, x=50):
    panel(page, "editor").locator(".dvn-scroller").click(position={"x": x, "y": 52 + 35 * row})


def edit_cell(page, row, column, text, applied=True):
    """The table is a canvas, so a cell is reached by the keys from the first."""
    click_row(page, 0)
    for key, times in (("ArrowDown", row), ("ArrowRight", column)):
        for _ in range(times):
            page.keyboard.press(key)
    expect(page.locator(f"#glide-cell-{column + 1}-{row}")).to_have_attribute(
        "aria-selected", "true"
    )
    page.keyboard.press("Enter")
    page.locator("#portal textarea").fill(text)
    page.keyboard.press("Enter")
    expect(page.locator(f"#glide-cell-{column + 1}-{row}")).to_have_text(text)
    if applied:
        page.get_by_role("button", name="Realize again").click()


def test_the_sentence_stays_in_place_when_the_controls_load_after_it(visit, server):
    page, held = visit("about:blank"), []
    page.route("**/ButtonGroup.*.js", lambda request: held.append(request))
    page.goto(server[0])
    expect(output(page)).to_contain_text("The keys")
    expect(panel(page, "track").get_by_test_id("stSkeleton")).to_be_visible()
    before = output(page).bounding_box()["y"]
    for request in held:
        request.continue_()
    wait_until_drawn(page)
    assert output(page).bounding_box()["y"] == pytest.approx(before, abs=3)


def test_the_views_light_up_together_and_supplied_words_are_marked(page):
    expect(graphs(page).first).to_contain_text("cabinet")
    wait_until_drawn(page)
    output(page).get_by_text("cabinet").hover()
    expect(lit(page)).to_contain_text(["cabinet", "<nmod(>", "cabinet", "<)>"] + ["cabinet"] * 3)
    graphs(page).first.locator("g.sr-node").filter(has_text="door").click()
    expect(output(page).locator(".sr-lit")).to_have_text("door")
    output(page).get_by_text("keys").focus()
    page.keyboard.press("ArrowRight")
    expect(panel(page, "arcs").locator(".sr-lit")).to_have_text("toADP")
    choose(page, "Deep")
    expect(output(page).locator(".sr-supplied").first).to_have_text("The")
    expect(panel(page, "realization")).to_contain_text("Supplied by the model (+): The")


def test_an_edit_a_broken_one_undoing_and_a_link_that_carries_it(page, visit):
    paste(page, BIRDS)
    expect(output(page)).to_have_text("Birds sing!")
    choose(page, "What if")
    edit_cell(page, 0, 3, "Number=Sing")
    expect(output(page)).to_have_text("A bird sings!")
    expect(page.locator(".sr-original")).to_have_text("Birds sing!")
    expect(panel(page, "closer")).to_contain_text("“sing” was made to agree with “bird”")
    edit_cell(page, 2, 4, "2")
    expect_alert(page, "the heads form a cycle")
    page.get_by_role("button", name="Undo", exact=True).click()
    expect(page.get_by_role("alert")).to_have_count(0)
    saved = downloaded(page, page.get_by_role("button", name="Download as CoNLL-U"))
    assert tree_of(saved).nodes[1].feats == (("Number", "Sing"),)

    choose(page, "Deep")
    choose(page, "Link and downloads")
    expect(panel(page, "closer").locator("code")).to_contain_text("track=deep")
    assert "<svg" in downloaded(page, page.get_by_role("button", name="Graph as SVG"))
    other = visit(panel(page, "closer").locator("code").inner_text())
    expect(panel(other, "linearized")).to_contain_text("<deep> <ROOT(> <A1> bird <NOUN Ind Sing>")
    expect(other.locator(".sr-original")).to_contain_text("irds sing")


def test_a_typed_sentence_is_realized_and_checked(page):
    paste(page, "He left without his coat. Le chat dort sur le tapis.")
    expect(output(page)).to_have_text("He left without his coat.")
    expect(page.get_by_text("does not look like the parser's language")).to_be_visible()
    expect(panel(page, "realization")).to_contain_text("The same words in the same order.")
    choose(page, "Deep")
    expect(panel(page, "meaning-check")).to_contain_text("“without”")
    page.get_by_role("button", name="Next").click()
    expect(panel(page, "parsed")).to_contain_text("Unsure arcs")
    expect(graphs(page).first).to_contain_text("?")


def test_a_parse_is_corrected_and_downloaded_with_its_forms(page):
    paste(page, "Dogs chased cats.")
    expect(output(page)).to_have_text("Dogs chased cats.")
    expect(panel(page, "parsed")).to_contain_text("Parsed by a model")
    page.get_by_role("button", name="Correct it").click()
    edit_cell(page, 2, 5, "iobj")
    expect(graphs(page).first).to_contain_text("iobj")
    tree = tree_of(downloaded(page, page.get_by_role("button", name="Download the tree")))
    assert (tree.text, tree.words[1], tree.nodes[2].relation) == (
        "Dogs chased cats.",
        "chased",
        "iobj",
    )
    assert tree.prediction


def test_a_tree_is_completed_and_an_unknown_label_named(page):
    upload(page, (FIXTURES / "trees/saved-forms/words-and-arcs-only.conllu").read_bytes())
    expect(output(page)).to_have_text('The cats chased a "mouse".')
    expect(panel(page, "parsed")).to_contain_text("filled in this tree’s lemmas, tags and features")
    paste(page, DOGS.replace("=Plur", "=Plural"))
    expect(page.get_by_text("Did you mean “Plur”?")).to_be_visible()


def press(page, switch):
    panel(page, "grammar").get_by_text(switch, exact=True).click()


def test_switches_turn_the_sentence_and_turn_it_back(page):
    paste(page, "She feeds the cats.")
    expect(output(page)).to_have_text("She feeds the cats.")
    press(page, "Plural")
    expect(output(page)).to_have_text("They feed the cats.")
    expect(output(page).locator("mark").first).to_contain_text("They")
    expect(panel(page, "graph-0")).to_contain_text("As you edited it.")
    press(page, "Plural")
    expect(output(page)).to_have_text("She feeds the cats.")
    press(page, "Passive")
    expect(output(page)).to_have_text("The cats are fed by her.")
    press(page, "Past")
    expect(output(page)).to_have_text("The cats were fed by her.")
    press(page, "Undo the change")
    expect(output(page)).to_have_text("The cats are fed by her.")
    page.get_by_role("textbox", name="A sentence").fill("The gardener planted six roses.")
    press(page, "Negative")  # With no Go in between.
    expect(output(page)).to_have_text("The gardener didn't plant six roses.")
    paste(page, BIRDS)
    expect(output(page)).to_have_text("Birds sing!")
    press(page, "Passive")
    expect(page.get_by_text("“sing” has no object here")).to_be_visible()
    expect(graphs(page).first.get_by_role("img", name="Birds NOUN")).to_have_count(1)


def test_further_edits_are_one_click_away_and_one_gives_way_to_the_next(page):
    paste(page, "The shop sold 1,250 bicycles.")
    expect(output(page)).to_contain_text("bicycles")
    press(page, "More")
    further = page.get_by_test_id("stPopoverBody")
    for choice, wanted in [
        ("Time", "When did the shop sell 1,250 bicycles?"),
        ("Reason", "Why did the shop sell 1,250 bicycles?"),
    ]:
        further.get_by_text(choice, exact=True).click()
        expect(output(page)).to_have_text(wanted)
    further.get_by_text("Reason", exact=True).click()
    expect(output(page)).to_contain_text("The shop sold")
    further.get_by_text("Tag", exact=True).click()
    expect(output(page)).to_have_text("The shop sold 1,250 bicycles, didn't it?")
    page.keyboard.press("Escape")


def test_cells_that_are_not_applied_are_kept_and_downloaded(page):
    paste(page, BIRDS)
    expect(output(page)).to_have_text("Birds sing!")
    choose(page, "What if")
    edit_cell(page, 0, 1, "whale", applied=False)
    expect(page.get_by_role("button", name="Undo", exact=True)).to_be_enabled()
    choose(page, "Other sentences")
    expect(page.get_by_label("A sentence of your own")).to_be_visible()
    choose(page, "What if")
    expect(page.locator("#glide-cell-2-0")).to_have_text("whale")
    assert "whale" in downloaded(page, page.get_by_role("button", name="Download as CoNLL-U"))
    click_row(page, 2)  # After a download, the first click only gives the table the focus.
    edit_cell(page, 0, 3, "Number=Plural")
    expect_alert(page, "Did you mean “Plur”? It knows")


def test_a_word_is_added_and_another_removed(page):
    paste(page, BIRDS)
    expect(output(page)).to_have_text("Birds sing!")
    choose(page, "What if")
    page.locator("#glide-cell-1-2").wait_for(state="attached")
    click_row(page, 3)
    for column, text in enumerate(("0.5", "small", "ADJ", "Degree=Pos", "1", "amod"), start=1):
        cell = page.locator(f"#glide-cell-{column}-3")
        if column > 1:
            expect(cell).to_have_attribute("aria-selected", "true")
            page.keyboard.press("Enter")
        page.locator("#portal textarea").fill(text)
        page.keyboard.press("Tab")
        expect(cell).to_have_text(text)
    page.get_by_role("button", name="Realize again").click()
    expect(output(page)).to_have_text("Small birds sing!")
    expect(page.locator("#glide-cell-2-3")).to_have_text("!")
    click_row(page, 3, x=15)
    expect(page.get_by_role("button", name="Delete row")).to_be_visible()
    page.keyboard.press("Delete")
    expect(page.locator("#glide-cell-2-3", has_text="!")).to_have_count(0)
    page.get_by_role("button", name="Realize again").click()
    expect(output(page)).to_have_text("Small birds sing")


def test_other_sentences_side_by_side_and_search(page):
    upload(page, (DOGS + DOGS + BIRDS).encode())
    page.get_by_role("button", name="Search").click()
    page.get_by_label("Lemma").fill("bird")
    page.keyboard.press("Enter")
    expect(output(page)).to_have_text("Birds sing!")
    page.keyboard.press("Escape")
    choose(page, "Other sentences")
    page.get_by_label("A sentence of your own").fill("<b>Fish</b> **sing**")
    page.keyboard.press("Enter")
    rows = panel(page, "closer").locator("tbody tr")
    expect(rows.last).to_contain_text("yours")
    expect(rows.first).to_contain_text("Birds sing!")
    expect(rows.first).to_contain_text("shown, original")
    expect(rows.last).to_contain_text("<b>Fish</b> **sing**")
    choose(page, "Side by side")
    expect(panel(page, "closer").locator(".sr-compared")).to_have_count(8)
    expect(panel(page, "closer")).to_contain_text(", deep")
    upload(page, (DOGS * 2).encode())
    expect(page.get_by_label("Sentence (1 to 2)")).to_be_visible()
    expect(page.get_by_text("1 found")).to_have_count(0)


def test_a_wide_graph_opens_at_its_root_and_can_be_fitted(page):
    paste(page, flat_sentence([f"word{number}" for number in range(30)]))
    root = graphs(page).first.locator(".sr-node-1").filter(has_text="word0")
    root.wait_for()
    expect(panel(page, "meaning")).to_contain_text("ord29")
    panel(page, "graph-0").scroll_into_view_if_needed()
    expect(root).to_be_in_viewport(ratio=1)
    last = graphs(page).first.locator(".sr-node-30")
    expect(last).not_to_be_in_viewport()
    panel(page, "graph-0").get_by_role("button", name="Fit").click()
    expect(last).to_be_in_viewport()


def test_the_n_best_differ_in_more_than_capitals(page):
    choose(page, "Other sentences")
    sentences = panel(page, "closer").locator("tbody td:first-child")
    expect(sentences).to_have_count(5)
    assert len({text.lower() for text in sentences.all_inner_texts()}) == 5


def test_wide_arcs_open_at_their_root(page):
    paste(page, f"The {'very ' * 30}old dog barked.")
    expect(panel(page, "meaning")).to_contain_text("barked")
    panel(page, "arcs").scroll_into_view_if_needed()
    expect(panel(page, "arcs").get_by_role("img", name="barked VERB")).to_be_in_viewport()


def test_a_french_sentence_gets_an_offer_and_portuguese_has_no_deep_track(page):
    sentence = "Les enfants parlent aux voisins de l'école."
    paste(page, sentence)
    expect(page.get_by_text("This looks like French.")).to_be_visible()
    page.get_by_role("button", name="Switch the language").click()
    expect(panel(page, "realization")).to_contain_text("fine-tuned on French")
    expect(output(page)).to_have_text(sentence)
    expect(page.get_by_text("This looks like French.")).to_have_count(0)

    choose(page, "Example")
    choose(page, "Deep")
    expect(graphs(page).nth(1)).to_contain_text("A1")
    page.get_by_role("combobox", name="Language and model").click()
    page.get_by_role("option", name="Portuguese").click()
    expect(output(page)).to_have_text("As chaves do armário ficaram na cozinha.")
    expect(page.get_by_text("Portuguese has no deep one")).to_be_visible()


def test_a_ten_word_sentences_whole_job_is_on_the_first_screen(page):
    page.set_viewport_size({"width": 1280, "height": 720})
    paste(page, "I think that she wanted to live without her car.")
    for track, verdict in (("Shallow", "The same words"), ("Deep", "“without”")):
        choose(page, track)
        expect(panel(page, "realization")).to_contain_text(verdict)
        for name in ("typed", "grammar", "realization", "linearized", "readability", "meaning"):
            expect(panel(page, name)).to_be_in_viewport(ratio=0.99)
        expect(graphs(page).first.locator("svg")).to_be_in_viewport(ratio=0.99)
    expect(page.locator(".sr-signature")).to_be_hidden()
    page.get_by_text("Details").click()
    expect(page.locator(".sr-signature")).to_be_visible()
    page.set_viewport_size({"width": 360, "height": 640})
    expect(output(page)).to_be_in_viewport(ratio=1)
    expect(panel(page, "typed")).to_be_in_viewport(ratio=1)


def test_a_file_is_rated_by_keyboard_with_a_count_and_a_download(page):
    upload(page, (DOGS + CYCLE + BIRDS).encode())
    expect(panel(page, "meaning").locator(".output")).to_have_text(BARKED)
    panel(page, "readability").get_by_role("slider").focus()
    for count, sentence in enumerate((BARKED, "Birds sing!"), start=1):
        for criterion, key in (("readability", "End"), ("meaning", "Home")):
            expect(panel(page, criterion).locator(".output")).to_have_text(sentence)
            expect(panel(page, criterion).get_by_role("slider")).to_be_focused()
            page.keyboard.press(key)
            page.keyboard.press("Enter")
        expect(panel(page, "tally")).to_contain_text(f"{count} of 3 rated")
    page.reload()
    expect(panel(page, "tally")).to_contain_text("2 of 3 rated")
    rows = csv.DictReader(
        downloaded(page, page.get_by_role("button", name="Download my ratings")).splitlines()
    )
    assert [row["score"] for row in rows] == ["100", "0", "100", "0"]
    choose(page, "Deep")
    expect(panel(page, "tally")).to_contain_text("Save both scales")
