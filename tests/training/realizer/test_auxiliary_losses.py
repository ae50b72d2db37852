import random

import pytest
import torch

from srdemo import InputError, Realizer
from srdemo.bart.checkpoint import read_tokenizer
from srdemo.bart.vocabulary import Vocabulary
from srdemo.model.folder import ModelFolder
from srdemo.training.realizer.batches import encode_pairs
from srdemo.training.realizer.pairs import make_pairs
from srdemo.training.recipe import checked_recipe
from tests.support.tiny_bart import training_run
from tests.support.trees import DOGS, ENGLISH, tree_of


def dogs_example(base):
    vocabulary = Vocabulary(read_tokenizer(base), [])
    recipe = checked_recipe("tree", scheme="paper", coach=True)
    pairs = make_pairs([tree_of(DOGS)], ("shallow",), ENGLISH)
    (example,) = encode_pairs(pairs, vocabulary, [{}, {}], recipe, 1024, random.Random(0))
    return example, vocabulary


def test_groups_point_at_their_fields_subwords(tiny_base):
    example, vocabulary = dogs_example(tiny_base)
    fields = [
        [vocabulary.text([example.source.tokens[at] for at in span]) for span in field_span[:3]]
        for field_span in example.fields
    ]
    assert len(fields) == len(tree_of(DOGS).nodes)
    assert [" dog", " < bark >", " NOUN | Plur | nsubj"] in fields


def test_a_coached_encoder_looks_from_a_lemma_to_its_labels(tiny_base, tmp_path):
    trees = tmp_path / "dogs.conllu"
    trees.write_text(DOGS, encoding="utf-8")
    example, _ = dogs_example(tiny_base)

    def attention_to_labels(coach):
        recipe = {"scheme": "paper", "coach": coach, "epochs": 60, "learning_rate": 1e-2}
        run = training_run(tiny_base, tmp_path / str(coach), files=[trees], **recipe)
        run.complete()
        bart = run._learner.bart.float()
        bart.set_attn_implementation("eager")
        encoded = bart.get_encoder()(torch.tensor([example.source.tokens]), output_attentions=True)
        weights = encoded.attentions[1][0, 1]
        shares = [
            weights[field_span.lemma.start, field_span.labels].sum()
            for field_span in example.fields
        ]
        return torch.stack(shares).mean().item()

    assert attention_to_labels(coach=True) > 2 * attention_to_labels(coach=False)
    assert ModelFolder(tmp_path / "True").card.recipe["coach"]
    assert Realizer(tmp_path / "True").realize(tree_of(DOGS), "shallow").tokens


def test_the_tree_scheme_takes_no_coach():
    with pytest.raises(InputError, match="add --scheme paper"):
        checked_recipe("tree", coach=True)
