import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from srdemo import linearize, parse, to_task_format
from srdemo.model.folder import ModelFolder
from srdemo.trees.linearize import linearize_blind
from tests.support.trees import BIRDS, DOGS, blinded, tree_of, ud_trees

ORDER = ModelFolder().order


def test_the_tree_scheme():
    assert linearize(tree_of(BIRDS), "shallow") == (
        "<shallow> <root(> <nsubj> bird <NOUN Plur> sing <VERB Ind Pres Fin> <punct> ! <PUNCT> <)>"
    )
    assert linearize(tree_of(DOGS), "deep") == (
        "<deep> <ROOT(> <A1> dog <NOUN Def Plur> bark <VERB Dec Past> <AM> café <NOUN Ind Sing> <)>"
    )


@pytest.mark.parametrize(
    ("track", "groups"),
    [
        (
            "shallow",
            {
                "bird < sing > NOUN | Plur | nsubj",
                "sing < ROOT > VERB | Ind Pres Fin | root",
                "! < sing > PUNCT | +1 | punct",
            },
        ),
        ("deep", {"bird < sing > NOUN | Plur | A1", "sing < ROOT > VERB | Exc Pres | ROOT"}),
    ],
)
def test_the_papers_scheme(track, groups):
    string = linearize(tree_of(BIRDS), track, scheme="paper")
    assert set(re.findall(r"<s> (.*?) </s>", string)) == groups


def disguised(text, data):
    """The same tree with other forms, ids, alignment features and line order."""
    rows = [line.split("\t") for line in text.splitlines() if "\t" in line]
    new_ids = data.draw(st.permutations(range(1, 3 * len(rows))))
    renamed = {"0": "0"} | {row[0]: str(new) for row, new in zip(rows, new_ids, strict=False)}
    for row in rows:
        row[0], row[6] = renamed[row[0]], renamed[row[6]]
        row[2] = data.draw(st.text("abc_", min_size=1, max_size=3))
        hints = f"original_id={data.draw(st.integers(1, 99))}|id1={data.draw(st.integers(1, 99))}"
        row[5] = hints if row[5] == "_" else f"{row[5]}|{hints}"
    return "\n".join("\t".join(row) for row in data.draw(st.permutations(rows)))


@pytest.mark.parametrize("track", ["shallow", "deep"])
@given(tree=ud_trees(12), data=st.data())
def test_forms_ids_and_line_order_never_reach_the_model(track, tree, data):
    text = to_task_format(tree, track)
    # The blind tree is all that the encoder's input and the constraints are made from.
    plain, changed = (
        blinded(parse(t, track).trees[0], track) for t in (text, disguised(text, data))
    )
    assert plain == changed
    for scheme in ("tree", "paper"):
        assert linearize_blind(plain, scheme, ORDER) == linearize_blind(changed, scheme, ORDER)
