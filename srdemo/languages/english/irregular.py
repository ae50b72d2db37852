"""Irregular forms that the inflection tables lack or get wrong, by the class that they are of."""


def _listed(words: str) -> list[str]:
    return words.split()


_UNCHANGED_PLURALS = _listed(
    "aircraft bison carp cod deer elk grouse haddock halibut hovercraft offspring pike reindeer "
    "salmon spacecraft swine trout watercraft barracks crossroads headquarters means chassis corps"
)
_LATIN_AND_GREEK = {
    "criterion": "criteria", "phenomenon": "phenomena", "automaton": "automata",
    "corpus": "corpora", "genus": "genera", "radius": "radii", "locus": "loci",
    "stratum": "strata", "erratum": "errata", "ovum": "ova", "alga": "algae",
    "vertebra": "vertebrae", "axis": "axes", "basis": "bases", "oasis": "oases",
}  # fmt: skip
_PLURALS = {
    "ox": "oxen",
    "die": "dice",
    "louse": "lice",
    "woodlouse": "woodlice",
    "dormouse": "dormice",
    "person": "people persons",
    "fish": "fish fishes",
    **{noun: noun for noun in _UNCHANGED_PLURALS},
    **_LATIN_AND_GREEK,
}
# The past and its participle. The tables give these verbs a rare form, or one sense's only.
_PASTS = {
    "lie": ("lay lied", "lain lied"),
    "hang": ("hung hanged", "hung hanged"),
    "fly": ("flew", "flown"),
    "wind": ("wound", "wound"),
    "wake": ("woke", "woken"),
    "get": ("got", "got gotten"),
    "prove": ("proved", "proved proven"),
    "light": ("lit", "lit"),
    "fit": ("fit fitted", "fit fitted"),
    "spit": ("spat spit", "spat spit"),
    "saw": ("sawed", "sawn sawed"),
    "cost": ("cost", "cost"),
    "forbid": ("forbade", "forbidden"),
    "weave": ("wove weaved", "woven"),
    "sneak": ("sneaked snuck", "sneaked snuck"),
    "broadcast": ("broadcast", "broadcast"),
    "forecast": ("forecast", "forecast"),
    "dream": ("dreamed dreamt", "dreamed dreamt"),
    "learn": ("learned learnt", "learned learnt"),
    "burn": ("burned burnt", "burned burnt"),
    "spell": ("spelled spelt", "spelled spelt"),
    "swear": ("swore", "sworn"),
    "bear": ("bore", "born borne"),
}
_DEGREES = {
    "little": ("less littler", "least littlest"),
    "many": ("more", "most"),
    "much": ("more", "most"),
    "badly": ("worse", "worst"),
    "bad": ("worse", "worst"),
}

IRREGULAR: dict[tuple[str, str], list[str]] = {
    **{(noun, "NNS"): _listed(forms) for noun, forms in _PLURALS.items()},
    **{
        (word, tag): _listed(forms)
        for table, tags in ((_PASTS, ("VBD", "VBN")), (_DEGREES, ("JJR", "JJS")))
        for word, pair in table.items()
        for tag, forms in zip(tags, pair, strict=True)
    },
}
"""The forms of a lemma for a Penn Treebank tag."""


def irregular_lemmas(form: str) -> list[str]:
    return list(dict.fromkeys(lemma for (lemma, _), forms in IRREGULAR.items() if form in forms))
