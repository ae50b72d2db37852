from collections import Counter

from srdemo.realize.encoding import Vocabulary
from srdemo.training.batches import plan_batches
from srdemo.training.pairs import make_pairs
from srdemo.training.recipe import Recipe
from tests.support.trees import DOGS, tree_of


def test_each_epoch_draws_its_own_noise_and_share_of_deep_trees(tiny_base):
    vocabulary = Vocabulary(tiny_base, ["track shallow", "track deep"])
    pairs = make_pairs([tree_of(DOGS)], ["shallow", "deep"])

    def sources(**settings):
        batches = plan_batches(pairs, vocabulary, [{}, {}], Recipe(epochs=200, **settings), 256)
        return [example.source for batch in batches for example in batch]

    assert len(set(sources())) == 2
    assert len(set(sources(order_noise=1))) > 20
    shallow, deep = Counter(sources(deep_share=0.25)).most_common()
    assert (shallow[0].labels[0], shallow[1]) == ((0,), 200)
    assert 35 < deep[1] < 65


def test_settings_that_are_off_stay_out_of_a_runs_identity():
    assert not {"order_noise", "deep_share"} & Recipe(order_noise=0).in_effect().keys()
    assert Recipe(order_noise=1).in_effect()["order_noise"] == 1
