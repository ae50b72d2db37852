import pytest

from srdemo.model.folder import ModelFolder
from srdemo.model.unknown_labels import unknown_label_notices
from tests.support.trees import DOGS, example_trees, tree_of


@pytest.mark.parametrize(
    ("known", "written", "named", "nearest"),
    [
        ("Number=Plur", "Number=Plural", "Number=Plural", "Plur"),
        ("Tense=Past", "Tence=Past", "Tence=Past", "Tense=Past"),
        ("nsubj", "subj", "subj", "nsubj"),
        ("\tobl", "\tobl:loc", "obl:loc", "obl"),
        ("VERB", "VRB", "VRB", "VERB"),
    ],
)
def test_an_unseen_label_is_named_with_the_nearest(known, written, named, nearest):
    (notice,) = unknown_label_notices([tree_of(DOGS.replace(known, written))], ModelFolder())
    assert f"“{named}”" in notice
    assert f"Did you mean “{nearest}”?" in notice


def test_the_examples_have_none():
    assert unknown_label_notices(example_trees().values(), ModelFolder()) == []
