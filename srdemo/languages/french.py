"""French: a learned language, with the function words that its deep track removes."""

from srdemo.languages.learned.language import LearnedLanguage
from srdemo.trees.tree import TRACKS, Node, Track

_ARTICLES = {"le": "Def", "un": "Ind", "du": "Ind"}


class French(LearnedLanguage):
    tracks: tuple[Track, ...] = TRACKS
    kept_moods = ("Imp", "Cnd", "Sub")

    def definiteness(self, determiner: Node) -> str | None:
        """Treebanks call “quelques” an article too, but it says more than its features."""
        lemma = determiner.lemma.lower()
        return determiner.feature("Definite") if lemma == "de" else _ARTICLES.get(lemma)

    def is_complementizer(self, node: Node) -> bool:
        return node.lemma.lower() == "que"

    def auxiliary_features(self, auxiliaries: list[Node]) -> dict[str, str]:
        """A compound tense is its auxiliary's tense and mood, with the perfect aspect."""
        feats = super().auxiliary_features(auxiliaries)
        relations = {auxiliary.relation for auxiliary in auxiliaries}
        if relations & {"aux", "aux:tense"}:
            feats["Aspect"] = "Perf"
        if "aux:caus" in relations:
            feats["Voice"] = "Cau"
        return feats
