"""From a teacher's sentences to a student's checked answers, in Chromium."""

from playwright.sync_api import expect

from tests.support.commands import serving
from tests.support.explore_page import downloaded, panel


def test_a_worksheet_is_made_corrected_printed_and_answered(visit, tmp_path):
    with serving(tmp_path) as (address, _):
        key = (tmp_path / "owner-key.txt").read_text().strip()
        page = visit(f"{address}/exercises?key={key}")
        page.get_by_label("Your sentences").fill("The baker sold the bread.\nOwls hunt at night.")
        page.get_by_text("Word order", exact=True).click()
        expect(page.get_by_text("give their order away")).to_be_visible()
        page.get_by_role("button", name="Make exercises").click()
        answers = page.get_by_role("textbox", name="Answer")
        expect(answers).to_have_count(3)
        expect(answers.first).to_have_value("The bread was sold by the baker.")
        expect(page.get_by_text("1 exercise could not be made")).to_be_visible()

        panel(page, "exercises").get_by_text("Keep").nth(1).click()
        expect(answers.nth(1)).to_be_disabled()
        answers.first.fill("The bread got sold by the baker.")
        page.get_by_role("button", name="Open it to students").click()
        link = panel(page, "worksheet-link").locator("code").inner_text()
        printed = downloaded(page, page.get_by_role("button", name="Download to print"))
        assert "The bread got sold by the baker." in printed and link not in printed
        assert "The baker sold the bread.</li>" not in printed

        student = visit(link)
        student.get_by_label("Make it passive.").fill("the bread got selled by the baker")
        student.get_by_label("Put the words in order.").fill("At night, owls hunt.")
        student.get_by_role("button", name="Check my answers").click()
        expect(student.get_by_role("status")).to_have_text(
            "0 of 2 answered right, and 1 in another order."
        )
        expect(student.locator("mark").first).to_have_text("selled")
        student.get_by_label("Make it passive.").fill("the bread got sold by the baker")
        student.keyboard.press("Enter")
        expect(student.get_by_role("status")).to_contain_text("1 of 2 answered right")

        assert student.url.endswith("#number-1")

        answers.first.fill("Not shared yet.")
        printed = downloaded(page, page.get_by_role("button", name="Download to print"))
        assert "Not shared yet." in printed
        expect(page.get_by_role("button", name="Update the students’ copy")).to_be_visible()
        page.reload()
        expect(answers.first).to_have_value("Not shared yet.")
        page.get_by_text("Worksheets that are open to students").click()
        page.get_by_role("button", name="Show").click()
        page.get_by_role("button", name="Discard them").click()
        expect(answers).to_have_count(2)
        page.get_by_role("button", name="Delete").first.click()
        page.get_by_role("button", name="Delete it").click()
        expect(panel(page, "worksheet-link")).to_have_count(0)
        assert student.goto(link).status == 404
