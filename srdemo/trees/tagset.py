"""The labels of Universal Dependencies 2, which are the same for every language."""


def _listed(names: str) -> frozenset[str]:
    return frozenset(names.split())


UPOS = _listed("ADJ ADP ADV AUX CCONJ DET INTJ NOUN NUM PART PRON PROPN PUNCT SCONJ SYM VERB X")
RELATIONS = _listed(
    "acl advcl advmod amod appos aux case cc ccomp clf compound conj cop csubj dep det discourse "
    "dislocated expl fixed flat goeswith iobj list mark nmod nsubj nummod obj obl orphan "
    "parataxis punct reparandum root vocative xcomp"
)
FEATURE_NAMES = _listed(
    "Abbr Animacy Aspect Case ClauseType Clusivity Definite Degree Deixis DeixisRef Evident ExtPos "
    "Foreign Gender Mood NounClass NumForm NumType Number Person Polarity Polite Poss PronType "
    "Reflex Style Tense Typo VerbForm Voice"
)
