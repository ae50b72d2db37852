"""Three ways from trees to sentences with the same weights. The two peers decode freely."""

import time
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from pathlib import Path
from typing import Any
from unittest.mock import patch

import torch
from transformers import GenerationConfig
from transformers.modeling_outputs import BaseModelOutput

from srdemo.bart.checkpoint import encode_sources, load_realizer, read_tokenizer
from srdemo.bart.decoder import StepDecoder
from srdemo.bart.device import choose_device
from srdemo.bart.network import Network
from srdemo.bart.vocabulary import EncoderInput, Vocabulary
from srdemo.errors import InputError
from srdemo.model.base import locate_base
from srdemo.model.folder import ModelFolder
from srdemo.model.inputs import model_input
from srdemo.model.limits import DEFAULT_BEAMS
from srdemo.realize import pipeline
from srdemo.realize.passes import retries
from srdemo.realize.realizer import Realizer
from srdemo.realize.search.shortlist import Shortlist
from srdemo.trees.tree import TRACKS, Track, Tree

_NETWORK = (
    (StepDecoder, "__init__"),
    (StepDecoder, "advance"),
    (Network, "log_probabilities"),
    (Shortlist, "log_probabilities"),
)


@dataclass(frozen=True)
class Setup:
    """Random weights never end a sentence, and would have every search of ours retried."""

    model: Path
    device: str
    threads: int
    converted: Path
    is_random: bool


class Ours:
    def __init__(self, setup: Setup) -> None:
        if setup.is_random:
            vars(retries)["RETRIES"] = ()
            vars(pipeline)["redecode_rule_violations"] = lambda *given: given[3]
        self._device = torch.device(setup.device)
        self._realizer = Realizer(setup.model, device=setup.device)
        fields = dict(f.split(":", 1) for f in self._realizer.signature("deep").split("|"))
        self.precision = fields["precision"]

    def realize(self, trees: Sequence[Tree], track: Track) -> list[str]:
        results = self._realizer.realize_all(trees, track, constraints=True)
        return ["" if isinstance(r, InputError) else " ".join(r.tokens) for r in results]

    def seconds_outside_the_network(self, trees: Sequence[Tree], track: Track) -> float:
        """Realize the trees on one thread, and return the time that a faster device would leave."""
        inside = 0.0

        def timed(work: Callable[..., Any]) -> Callable[..., Any]:
            def timed_work(*arguments: Any) -> Any:
                nonlocal inside
                started, before = time.perf_counter(), inside
                result = work(*arguments)
                if self._device.type != "cpu":
                    torch.accelerator.synchronize(self._device)
                inside = before + time.perf_counter() - started
                return result

            return timed_work

        threads = torch.get_num_threads()
        with ExitStack() as stack:
            stack.callback(torch.set_num_threads, threads)
            torch.set_num_threads(1)
            for owner, name in _NETWORK:
                stack.enter_context(patch.object(owner, name, timed(getattr(owner, name))))
            started = time.perf_counter()
            self.realize(trees, track)
            return time.perf_counter() - started - inside


class _Peer(ABC):
    _vocabulary: Vocabulary

    def __init__(self, setup: Setup) -> None:
        self._folder, self._is_random = ModelFolder(setup.model), setup.is_random
        self._batch_size = 16 if setup.device == "cpu" else 256

    def realize(self, trees: Sequence[Tree], track: Track) -> list[str]:
        sources = [_source(tree, track, self._folder, self._vocabulary) for tree in trees]
        by_length = sorted(range(len(trees)), key=lambda index: len(sources[index].tokens))
        said: dict[int, Sequence[int]] = {}
        for start in range(0, len(trees), self._batch_size):
            batch = by_length[start : start + self._batch_size]
            longest = max(len(self._vocabulary.target(trees[index].words)) for index in batch)
            limit = longest if self._is_random else 2 * longest + 10
            said.update(zip(batch, self._generate([sources[i] for i in batch], limit), strict=True))
        return [self._vocabulary.text(said[index]).strip() for index in range(len(trees))]

    @abstractmethod
    def _generate(self, sources: list[EncoderInput], limit: int) -> list[list[int]]: ...


class Stock(_Peer):
    def __init__(self, setup: Setup) -> None:
        super().__init__(setup)
        device = choose_device(setup.device)
        self._bart: Any
        self._bart, labels, tokenizer = load_realizer(self._folder)
        # On a GPU it gets our precision. It has no int8 for a CPU, so CTranslate2 runs there too.
        self.precision = "float32" if device.type == "cpu" else "float16"
        dtype = getattr(torch, self.precision)
        self._bart.to(device, dtype)
        self._labels = labels.to(device, dtype)
        self._vocabulary = Vocabulary.of(self._folder, tokenizer)
        # bart-base's own settings are for summaries: they ban repeated trigrams, for one.
        self._bart.generation_config = GenerationConfig(
            num_beams=DEFAULT_BEAMS,
            length_penalty=0.0,
            early_stopping=True,
            decoder_start_token_id=self._vocabulary.start[0],
            eos_token_id=self._vocabulary.end,
            pad_token_id=self._bart.config.pad_token_id,
        )

    @torch.inference_mode()
    def _generate(self, sources: list[EncoderInput], limit: int) -> list[list[int]]:
        encoded, mask = encode_sources(self._bart, self._labels, sources)
        tokens: list[list[int]] = self._bart.generate(
            encoder_outputs=BaseModelOutput(last_hidden_state=encoded),
            attention_mask=mask,
            decoder_input_ids=mask.new_tensor(
                [self._vocabulary.start] * len(sources), dtype=torch.long
            ),
            max_new_tokens=limit,
        ).tolist()
        return tokens


class CTranslate2(_Peer):
    precision = "int8"

    def __init__(self, setup: Setup) -> None:
        import ctranslate2

        super().__init__(setup)
        base = self._folder.card.base
        is_adapter = self._folder.card.method == "lora"
        tokenizer_folder = locate_base(base.name, base.revision) if is_adapter else setup.model
        self._vocabulary = Vocabulary.of(self._folder, read_tokenizer(tokenizer_folder))
        self._translator = ctranslate2.Translator(
            str(setup.converted), compute_type="int8", intra_threads=setup.threads
        )

    def _generate(self, sources: list[EncoderInput], limit: int) -> list[list[int]]:
        results = self._translator.translate_batch(
            [list(map(str, zip(each.tokens, each.labels, strict=True))) for each in sources],
            target_prefix=[[str(self._vocabulary.start[1])]] * len(sources),
            beam_size=DEFAULT_BEAMS,
            length_penalty=0,
            max_decoding_length=limit + 1,
        )
        return [list(map(int, result.hypotheses[0])) for result in results]


def convert_for_ctranslate2(setup: Setup, trees: Sequence[Tree]) -> None:
    """Convert the model, with an entry for each labelled subword in place of label vectors."""
    from ctranslate2.converters.transformers import BartLoader

    folder = ModelFolder(setup.model)
    bart, label_vectors, tokenizer = load_realizer(folder)
    vocabulary = Vocabulary.of(folder, tokenizer)
    sources = [_source(tree, track, folder, vocabulary) for tree in trees for track in TRACKS]
    entries = sorted({e for each in sources for e in zip(each.tokens, each.labels, strict=True)})
    subwords = bart.lm_head.weight
    bart.config.normalize_before = False
    spec = BartLoader().get_model_spec(bart)
    spec.encoder.embeddings[0].weight = torch.stack(
        [subwords[token] + label_vectors[list(labels)].sum(0) for token, labels in entries]
        + [subwords[0]] * 3
    )
    end, start = map(str, vocabulary.start)
    unknown = str(vocabulary.tokenizer.token_to_id("<unk>"))
    spec.register_source_vocabulary([*map(str, entries), start, end, unknown])
    spec.register_target_vocabulary([str(token) for token in range(len(subwords))])
    spec.config.bos_token, spec.config.unk_token = start, unknown
    spec.config.eos_token = spec.config.decoder_start_token = end
    spec.validate()
    spec.optimize(quantization="int8")
    setup.converted.mkdir()
    spec.save(str(setup.converted))


def _source(tree: Tree, track: Track, folder: ModelFolder, vocabulary: Vocabulary) -> EncoderInput:
    return vocabulary.source(model_input(folder, tree, track).pieces)
