import pytest

from srdemo.errors import InputError
from srdemo.scoring.matching import matched
from srdemo.scoring.report import make_report
from srdemo.scoring.sentence_files import as_task_output, read_sentence_file
from tests.support.studies import sentences

TEXTS = [text.split(" on day")[0] + " ." for text in sentences(30)]
NUMBERED = [(str(number), text) for number, text in enumerate(TEXTS, start=1)]


def task_file(pairs):
    return read_sentence_file("file", "".join(as_task_output(*pair) for pair in pairs))


def plain_file(texts):
    return read_sentence_file("file", "".join(f"{text}\n" for text in texts))


def test_a_file_sorted_as_text_is_matched_by_id_or_warned_of():
    given, warnings = matched("mine", task_file(sorted(NUMBERED)), task_file(NUMBERED))
    assert (given.sentences, warnings) == (TEXTS, [])
    for reference in (plain_file(TEXTS), task_file((f"doc-{n}", text) for n, text in NUMBERED)):
        given, warnings = matched("mine", task_file(sorted(NUMBERED)), reference)
        assert given.sentences == [text for _, text in sorted(NUMBERED)]
        assert "out of order: 2 follows 19" in warnings[0]


def test_ids_that_repeat_are_matched_by_position_with_no_warning():
    twice = task_file(NUMBERED[:15] + list(zip(map(str, range(1, 16)), TEXTS[15:], strict=True)))
    assert matched("mine", twice, task_file(NUMBERED)) == (twice, [])


@pytest.mark.parametrize(
    ("texts", "place"),
    [
        ([*TEXTS[1:], ""], "sentence 1 is more like sentence 2"),
        (["A title", *TEXTS[:-1]], "sentence 2 is more like sentence 1"),
        ([*TEXTS[:20], *TEXTS[21:], ""], "sentence 21 is more like sentence 22"),
    ],
)
def test_a_file_shifted_by_a_line_is_warned_of(texts, place):
    (warning,) = matched("mine", plain_file(texts), plain_file(TEXTS))[1]
    assert place in warning


def test_real_outputs_raise_no_false_alarm(reference_data):
    reference, outputs = (
        read_sentence_file(name, (reference_data / name).read_bytes())
        for name in ("ewt-2.3/test.ud.conllu", "adapt-sr20/ewt-only.tokens.txt")
    )
    assert matched("ADAPT", outputs, reference)[1] == []


@pytest.mark.parametrize(
    ("words", "message"),
    [(3000, "Sentence 2 has 5,999 characters; the limit is 5,000"), (10**6, "Line 2: a line may")],
)
def test_a_very_long_line_is_refused(words, message):
    with pytest.raises(InputError, match=message):
        plain_file(["Fine .", "x " * words])


def test_the_paired_test_is_put_in_words():
    same, worse = (
        make_report([t.replace("near", word) for t in TEXTS], TEXTS) for word in ("near", "by")
    )
    assert worse.verdict("A", same, "B").endswith("A is significantly worse by BLEU, NIST, DIST.")
    assert "is not significantly different by BLEU" in same.verdict("A", same, "B")
