"""Small treebanks in other languages, made from patterns. They are model-labelled."""

from itertools import product

import srdemo

NOUNS = {
    "chat": "chats", "mur": "murs", "livre": "livres", "cheval": "chevaux", "canal": "canaux",
    "journal": "journaux", "ami": "amis", "arbre": "arbres", "avion": "avions", "animal": "animaux",
}  # fmt: skip


def conllu(*rows, sent_id="1"):
    """Rows of "form lemma UPOS feats head relation", with a final "+" for no space after.

    A row such as "3-4 du" is a multiword token.
    """
    lines, text, number, inside_until = [], "", 0, 0
    for row in rows:
        misc, space = ("SpaceAfter=No", "") if row.endswith(" +") else ("_", " ")
        cells = row.removesuffix(" +").split()
        if len(cells) == 2:
            lines.append([*cells, *"_" * 7, misc])
            text, inside_until = text + cells[1] + space, int(cells[0].split("-")[1])
            continue
        number += 1
        form, lemma, upos, feats, head, relation = cells
        lines.append([str(number), form, lemma, upos, "_", feats, head, relation, "_", misc])
        text += form + space if number > inside_until else ""
    body = "".join("\t".join(line) + "\n" for line in lines)
    return f"# sent_id = {sent_id}\n# text = {text.strip()}\n{body}\n"


def french_sentence(subject, owner, plural=None):
    """As “Le chat du voisin dort.” `plural` is the subject's form, if it is one."""
    number = "Number=Plur" if plural else "Number=Sing"
    article = "Les" if plural else "L'" if subject[0] in "aeiou" else "Le"
    definite = "le DET Definite=Def|{}|PronType=Art"
    of_the = ["de de ADP _ 5 case", f"le {definite.format('Number=Sing')} 5 det"]
    if owner[0] in "aeiou":
        of_the[1] = f"l' {definite.format('Number=Sing')} 5 det +"
    else:
        of_the.insert(0, "3-4 du")
    verb = "dorment" if plural else "dort"
    return conllu(
        f"{article} {definite.format(number)} 2 det" + (" +" if article == "L'" else ""),
        f"{plural or subject} {subject} NOUN {number} 6 nsubj",
        *of_the,
        f"{owner} {owner} NOUN Number=Sing 2 nmod",
        f"{verb} dormir VERB Mood=Ind|{number}|Tense=Pres|VerbForm=Fin 0 root +",
        ". . PUNCT _ 6 punct",
        sent_id=f"{plural or subject}-{owner}",
    )


def french_treebank():
    return "".join(
        french_sentence(subject, owner, plural)
        for subject, owner in product(NOUNS, ("chat", "mur", "ami", "arbre"))
        for plural in (None, NOUNS[subject])
    )


def trees_of(text):
    return srdemo.parse(text).trees
