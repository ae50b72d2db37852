"""From files and models to a study. All ratings are simulated."""

import re
import unicodedata
from collections import Counter
from concurrent.futures import Future
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from srdemo import parse, read_file
from srdemo.errors import InputError
from srdemo.progress import no_progress
from srdemo.realize.realization import Realization
from srdemo.runtime.settings import Settings
from srdemo.studies.analysis.results import Options
from srdemo.studies.making.material import GivenOutputs, read_material
from srdemo.studies.making.plan import StudyPlan
from srdemo.studies.reports.bundle import bundle
from srdemo.studies.reports.report import report_on_file, stored_report
from srdemo.studies.study import Design
from tests.support.studies import (
    add_study,
    choosing,
    file_of,
    join,
    logged,
    sentences,
    study_of,
    system_outputs,
    work,
)
from tests.support.trees import flat_sentence


@pytest.fixture
def tmp_path(quick_folder):
    return quick_folder


def study_from(material, outputs, **design):
    given = [
        GivenOutputs.of_file(name, file_of(texts), material) for name, texts in outputs.items()
    ]
    plan = StudyPlan("s", Design(min_words=1, **design), material, [], given, True)
    return plan.make(None, no_progress)[0]


@pytest.mark.parametrize(
    ("spacing", "human", "theirs"),
    [
        ("same", "The companies fell, sadly", "It holds, if x > 5."),
        ("as-written", "the companies fell , sadly", "it holds,if x > 5."),
    ],
)
def test_finished_text_is_shown_as_written_or_evenly_spaced(spacing, human, theirs):
    tree = "# text = the companies fell , sadly\n" + re.sub(
        "# text.*\n", "", flat_sentence(["the", "companie", "s", "fell", ",", "sadly"])
    )
    material = read_material(parse(tree), None, None)
    (segment,) = study_from(material, {"a": ["it holds,if x > 5."]}, spacing=spacing).segments
    assert (segment.reference, segment.outputs) == (human, {"a": theirs, "human": human})


def test_no_word_of_ewt_dev_is_split_or_joined(reference_data):
    treebank = read_file(reference_data / "ewt-2.3" / "dev.ud.conllu")
    outputs = {"a": ["x"] * len(treebank.trees)}
    design = {"segments": 9999, "max_words": 999, "criteria": ["readability"]}
    study = study_from(read_material(treebank, None, None), outputs, **design)
    assert len(study.segments) > 1900
    for segment in study.segments:
        shown, written = (
            segment.reference.lower(),
            treebank.trees[segment.source_position - 1].text.lower(),
        )
        assert "".join(shown.split()) == "".join(written.split())
        assert re.findall(r"\w+", shown) == re.findall(r"\w+", written)


def test_a_shifted_file_makes_no_study():
    with pytest.raises(InputError, match="looks shifted"):
        study_of(outputs={"late": [*sentences(30)[1:], "The end ."]})


@pytest.mark.parametrize(
    ("subjects", "rest"),
    [
        (
            ["农夫", "老师", "医生"],
            [
                "今天早上在河边找到了一把很旧的梯子。",
                "昨天晚上从市场买回来三个新鲜的西瓜。",
                "打算明年春天带孩子们去北方看望朋友。",
            ],
        ),
        (
            ["ชาวนา", "คุณครู", "หมอ"],
            ["เจอบันไดเก่าที่ริมแม่น้ำเมื่อเช้านี้", "ซื้อแตงโมสดสามลูกจากตลาดเมื่อคืน", "จะพาเด็กไปเยี่ยมเพื่อนที่ภาคเหนือ"],
        ),
        (
            ["الفلاح ", "المعلم ", "الطبيب "],
            [
                "وجد سلما قديما قرب النهر، هذا الصباح.",
                "اشترى ثلاث بطيخات من السوق مساء أمس.",
                "سوف يزور أصدقاءه في الشمال مع الأطفال؟",
            ],
        ),
    ],
    ids=["Chinese", "Thai", "Arabic"],
)
def test_controls_work_in_scripts_with_no_spaces_and_from_right_to_left(subjects, rest):
    texts = [subject + each for subject in subjects for each in rest]
    material = read_material(None, file_of(texts), None)
    given = [GivenOutputs.of_file("a", file_of(texts), material)]
    for seed in range(10):
        study = StudyPlan("s", Design(seed=seed), material, [], given, False).sketch()
        assert [segment.reference for segment in study.segments] == texts
        for batch in study.batches.values():
            (damaged,) = [item for item in batch.items if item.item_type == "BAD_REF"]
            original = study.reference_of(damaged)
            assert damaged.output != original and (" " in damaged.output) == (" " in original)
            assert (damaged.output[:2], damaged.output[-1]) == (original[:2], original[-1])
            marks = Counter(c for c in damaged.output if unicodedata.category(c)[0] == "P")
            assert marks <= Counter(original)


@pytest.mark.slow
def test_only_differing_sentences_are_sampled_and_the_whole_set_gets_its_effect(tmp_path):
    outputs = system_outputs(60)
    outputs = {"a": outputs["good"], "b": outputs["poor"][:21] + outputs["good"][21:]}
    design = {"only_differing": True, "ratings_per_item": 1, "criteria": ["readability"]}
    stored = add_study(tmp_path, count=60, outputs=outputs, human=True, **design)
    assert [segment.source_position for segment in stored.study.segments] == list(range(1, 22))
    work(tmp_path, join(tmp_path, stored, 1))
    result = stored_report(tmp_path, "trial").results["readability"]
    assert "differ on 21 of the 60 sentences examined (35%)" in result.notices[-1]
    by_pair = {(each.system, each.other): each for each in result.comparisons}
    assert by_pair["a", "b"].difference == pytest.approx(30, abs=5)
    assert by_pair["a", "b"].whole_set == pytest.approx(0.35 * by_pair["a", "b"].difference)
    assert by_pair["human", "b"].whole_set is None
    packed = bundle(tmp_path, "trial", Options())
    assert report_on_file(packed, tmp_path).results["readability"] == result


def test_models_realize_only_until_enough_sentences_differ(monkeypatch):
    monkeypatch.setattr("srdemo.studies.making.plan.relations_in", lambda *_: ())
    realized = []

    def submit_chunk(chunk):
        realized.extend(chunk.trees)
        future, is_deep = Future(), chunk.settings.track == "deep"
        texts = (t.words[-1] + "!" * (is_deep and int(t.words[-1]) % 4 == 0) for t in chunk.trees)
        future.set_result([Mock(Realization, text=text, signature="stand-in") for text in texts])
        return future

    trees = parse("".join(flat_sentence(["day", str(n)]) for n in range(400)))
    models = [Settings.default_for("tree", track) for track in ("shallow", "deep")]
    design = Design(segments=20, min_words=1, only_differing=True)
    plan = StudyPlan("s", design, read_material(trees, None, None), models, [], False)
    study, pool = plan.make(lambda: SimpleNamespace(submit_chunk=submit_chunk), no_progress)
    assert [segment.outputs["tree-deep"][-1] for segment in study.segments] == ["!"] * 20
    assert study.screening.examined == len(pool.sentences) == len(realized) / 2 < 200
    assert study.screening.share == pytest.approx(0.25, abs=0.08)


@pytest.mark.parametrize("size", [20, 100])
def test_pairs_have_balanced_sides_and_hidden_controls(size):
    study = study_of(60, method="pairwise", batch_size=size, criteria=["meaning"])
    firsts = Counter()
    for batch in study.batches.values():
        kinds = Counter(item.item_type for item in batch.items)
        assert kinds == {"SYSTEM": size * 0.7, "REPEAT": size * 0.1, "BAD_REF": size * 0.2}
        sides = {(i.segment, i.system, i.other_system, i.item_type): i.side for i in batch.items}
        for item in batch.items:
            assert item.output != item.other_output
            if item.item_type == "REPEAT":
                assert item.side != sides[item.segment, item.system, item.other_system, "SYSTEM"]
            for one in item.system.split("+") if item.item_type == "SYSTEM" else ():
                for other in item.other_system.split("+"):
                    firsts[(one, other) if item.side == "A" else (other, one)] += 1
        assert sum(i.side == "A" for i in batch.items if i.item_type == "BAD_REF") == size * 0.1
    assert len(firsts) == 6 and all(abs(n - firsts[b, a]) <= 3 for (a, b), n in firsts.items())
    with pytest.raises(InputError, match="needs two systems"):
        study_of(outputs={"a": sentences(30)}, method="pairwise")


@pytest.mark.slow
def test_a_pairwise_study_from_its_choices_to_its_log_and_bundle(tmp_path):
    stored = add_study(tmp_path, count=24, method="pairwise", criteria=["meaning"])
    token = join(tmp_path, stored, 1)
    with pytest.raises(InputError, match="Choose one of the two texts"):
        work(tmp_path, token, scorer=lambda *_: 70)
    seen = work(tmp_path, token, scorer=choosing)
    rows = logged(tmp_path)
    assert list(rows[0])[-5:] == ["other_system", "other_output", "side", "sent_id", "excluded"]
    assert [s.output for s in seen] == [
        r["output" if r["side"] == "A" else "other_output"] for r in rows
    ]
    work(tmp_path, join(tmp_path, stored, 2), scorer=lambda *_: 100)

    report = stored_report(tmp_path, "trial")
    result = report.results["meaning"]
    assert [each.verdict for each in result.raters] == ["passed", "failed"]
    assert [(each.system, each.cluster) for each in result.systems][2] == ("poor", 2)
    assert "Bradley and Terry, 1952" in report.methods("meaning")
    assert (
        report_on_file(bundle(tmp_path, "trial", Options()), tmp_path).results["meaning"] == result
    )


@pytest.mark.slow
def test_raters_see_a_sheets_cells_joined_in_their_own_language():
    human = ["Oui, l'homme va au marché.", "Elle parle du film avec sa sœur."]
    sheet = [
        "id,output",
        "2,Elle parle de le film avec sa sœur .",
        '1,"Oui , l\' homme va à le marché ."',
    ]
    material = read_material(None, file_of(human), None)
    study = study_from(material, {"a": sheet}, criteria=["readability"])
    assert [segment.outputs["a"] for segment in study.segments] == human
