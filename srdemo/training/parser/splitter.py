"""Learning where a treebank splits its tokens and words."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray
from scipy import optimize, sparse, special

from srdemo.parsing.typography import with_plain_marks
from srdemo.parsing.words import LETTERS, Boundary, Token, WordSplitter, boundary_features
from srdemo.trees.tree import Tree

_L2_PENALTY = 0.1
_MOST_ITERATIONS = 200
_SMALLEST_WEIGHT = 0.03
_FEWEST_SPLITS, _USUAL_SHARE = 3, 0.8
_SPLITS_TO_LEARN_A_CONTEXT = 20
_FEWEST_HOSTS_OF_AN_ENDING = 5

_Chunk = tuple[str, dict[int, Boundary]]
"""A stretch of text with no spaces, and its boundaries by their offset."""


def learn_splitter(trees: Sequence[Tree]) -> WordSplitter:
    sentences = [list(tokens_of(tree)) for tree in trees]
    chunked = [list(_chunks(tokens)) for tokens in sentences]
    cuts = _cuts([chunk for chunks in chunked for chunk in chunks])
    splitter = WordSplitter({}, cuts, _endings(cuts), _expansions(sentences))
    cases: Counter[tuple[tuple[str, ...], Boundary]] = Counter()
    for chunks in chunked:
        following = [*(text for text, _ in chunks[1:]), ""]
        for (text, boundaries), after in zip(chunks, following, strict=True):
            for offset in splitter.candidates(text):
                features = tuple(boundary_features(text, offset, after))
                cases[features, boundaries.get(offset, Boundary.NONE)] += 1
    return replace(splitter, weights=_fitted(cases) if cases else {})


def tokens_of(tree: Tree) -> Iterator[Token]:
    multiwords = {first: (last, text) for first, last, text in tree.multiwords}
    done = 0
    for node in tree.nodes:
        if node.id > done:
            done, text = multiwords.get(node.id, (node.id, node.form))
            words = tuple(word.form for word in tree.nodes if node.id <= word.id <= done)
            yield Token(text, words, done not in tree.no_space_after)


def _chunks(tokens: list[Token]) -> Iterator[_Chunk]:
    text, boundaries = "", {}
    for token in tokens:
        is_spelt_out = "".join(token.words) == token.text
        for word in token.words if is_spelt_out else (token.text,):
            text += word
            boundaries[len(text)] = Boundary.WORD
        boundaries[len(text)] = Boundary.TOKEN
        if token.has_space_after or token is tokens[-1]:
            yield text, boundaries
            text, boundaries = "", {}


def _cuts(chunks: list[_Chunk]) -> dict[str, list[int]]:
    """Where a run of letters may be split. A slip, as “horses” for “horse's”, is left out."""
    runs: Counter[str] = Counter()
    splits: Counter[tuple[str, int]] = Counter()
    for text, boundaries in chunks:
        for run in LETTERS.finditer(with_plain_marks(text)):
            word = run[0].lower()
            runs[word] += 1
            for offset in range(1, len(word)):
                if word[offset - 1 : offset + 1].isalpha() and run.start() + offset in boundaries:
                    splits[word, offset] += 1
    cuts = defaultdict(list)
    for (word, offset), count in sorted(splits.items()):
        is_usual = count >= _FEWEST_SPLITS and count >= _USUAL_SHARE * runs[word]
        if is_usual or count >= _SPLITS_TO_LEARN_A_CONTEXT:
            cuts[word].append(offset)
    return dict(cuts)


def _endings(cuts: dict[str, list[int]]) -> list[str]:
    """Those split from many words. Only an apostrophe tells one from the end of a plain word."""
    hosts = Counter(word[offset:] for word, offsets in cuts.items() for offset in offsets)
    return [
        end for end, count in hosts.items() if count >= _FEWEST_HOSTS_OF_AN_ENDING and "'" in end
    ]


def _expansions(sentences: list[list[Token]]) -> dict[str, list[str]]:
    seen: dict[str, Counter[tuple[str, ...]]] = defaultdict(Counter)
    for tokens in sentences:
        for token in tokens:
            seen[token.text.lower()][tuple(word.lower() for word in token.words)] += 1
    usual = {text: counts.most_common(1)[0][0] for text, counts in sorted(seen.items())}
    return {text: list(words) for text, words in usual.items() if "".join(words) != text}


def _fitted(cases: Counter[tuple[tuple[str, ...], Boundary]]) -> dict[str, tuple[float, float]]:
    """A multinomial logistic regression's weights, each less that for no boundary."""
    names = sorted({name for features, _ in cases for name in features})
    column_of = {name: column for column, name in enumerate(names)}
    cells = [(row, column_of[name]) for row, (features, _) in enumerate(cases) for name in features]
    rows, columns = np.array(cells).T
    present = sparse.csr_array((np.ones(len(cells)), (rows, columns)))
    wanted = np.eye(len(Boundary))[[boundary for _, boundary in cases]]
    counts = np.array(list(cases.values()))[:, None]

    def loss(flat: NDArray[np.float64]) -> tuple[float, NDArray[np.float64]]:
        logs = special.log_softmax(np.asarray(present @ flat.reshape(-1, len(Boundary))), axis=1)
        gradient = present.T @ ((np.exp(logs) - wanted) * counts)
        value = -(logs * wanted * counts).sum() + _L2_PENALTY / 2 * flat @ flat
        return float(value), gradient.ravel() + _L2_PENALTY * flat

    start = np.zeros(len(names) * len(Boundary))
    fit = optimize.minimize(
        loss, start, jac=True, method="L-BFGS-B", options={"maxiter": _MOST_ITERATIONS}
    )
    weights = fit.x.reshape(-1, len(Boundary))
    against_none = (weights[:, 1:] - weights[:, :1]).round(2).tolist()
    return {
        name: (token, word)
        for name, (token, word) in zip(names, against_none, strict=True)
        if max(abs(token), abs(word)) >= _SMALLEST_WEIGHT
    }
