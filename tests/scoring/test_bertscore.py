"""On a tiny RoBERTa with seeded random weights, as the real one is 1.4 GB."""

import shutil

import pytest
import torch
from transformers import AutoTokenizer, RobertaConfig, RobertaModel

from srdemo import ModelError
from srdemo.scoring import bertscore


@pytest.fixture
def roberta(tiny_base, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)  # bert-score takes a name with "t5" anywhere in it for T5.
    torch.manual_seed(0)
    sizes = {"hidden_size": 16, "intermediate_size": 16, "num_attention_heads": 2}
    model = RobertaModel(RobertaConfig(vocab_size=400, num_hidden_layers=2, **sizes)).eval()
    model.save_pretrained("roberta")
    for name in ("vocab.json", "merges.txt"):
        shutil.copy(tiny_base / name, "roberta")
    AutoTokenizer.from_pretrained("roberta", model_max_length=500).save_pretrained("roberta")
    monkeypatch.setattr(bertscore, "MODEL", "roberta")
    monkeypatch.setattr(bertscore, "LAYER", 2)
    return model


@torch.no_grad()
def test_it_is_the_f1_of_best_matches_with_a_space_before_the_first_word(roberta):
    tokenizer = AutoTokenizer.from_pretrained("roberta")
    said, wanted = (
        roberta(**tokenizer(text, return_tensors="pt")).last_hidden_state[0]
        for text in (" the owls sing", " three owls sang .")
    )
    similarity = torch.cosine_similarity(said[:, None], wanted[None], dim=-1)
    precision, recall = similarity.amax(1)[1:-1].mean(), similarity.amax(0)[1:-1].mean()
    f1 = float(2 * precision * recall / (precision + recall))
    scores = bertscore.BertScorer().each(
        ["The owls  sing", " ", "a b"], ["three owls sang .", "a b", "A b"]
    )
    assert scores == pytest.approx([f1, 0, 1], abs=1e-5)


def test_a_model_that_cannot_load_is_named(roberta, tmp_path):
    (tmp_path / "roberta" / "model.safetensors").unlink()
    with pytest.raises(ModelError, match="BERTScore's model, roberta, could not be loaded"):
        bertscore.BertScorer()
