import pytest

from srdemo.errors import InputError
from srdemo.studies.phrasebook import LANGUAGES, read_phrasebook, shipped_text
from srdemo.studies.study import BUILT_IN_CRITERIA, Design
from srdemo.studies.wording import Wording


@pytest.mark.parametrize("code", LANGUAGES)
def test_a_shipped_language_is_whole_and_says_if_it_is_translated(code):
    book = read_phrasebook(shipped_text(code))
    assert (book.code, book.untranslated) == (code, [])
    assert ("model-translated" in book.credit) == (code != "en")
    for name in BUILT_IN_CRITERIA:
        for design, count in (
            (Design(), 2),
            (Design(method="pairwise"), 1),
            (Design(method="error-spans"), 2),
        ):
            practice = Wording(language=code).criterion(design, name).practice
            assert [bool(each.reference) for each in practice] == [name == "meaning"] * count


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("$minutes", "$Minuten", r"“length” should hold \$items and \$minutes"),
        ("thanks =", "danke =", "no phrase or criterion called “danke”"),
        ('"Welcome"', '"Welcome', "not a TOML file"),
        ('direction = "ltr"', 'direction = "up"', "Direction: "),
    ],
)
def test_a_file_that_the_page_could_not_use_is_refused(old, new, message):
    with pytest.raises(InputError, match=message):
        read_phrasebook(shipped_text("en").replace(old, new))
