"""Handing the systems that were scored on Evaluate to a study."""

from srdemo.evaluation.references import ReferencedTreebank
from srdemo.evaluation.runs import Scored
from srdemo.languages.display_spacing import finished
from srdemo.studies.making.material import name_from_file
from srdemo.studies.making.pool import Pool, PooledSentence
from srdemo.studies.phrasebook import FIRST_LANGUAGE
from srdemo.studies.study import HUMAN, System, unused_name


def pool_of(treebank: ReferencedTreebank, results: list[Scored]) -> Pool:
    """Return the scored systems' outputs as finished texts, from which a study is sampled."""
    outputs = [each.outputs for each in results]
    models = [each.settings.folder for each in outputs if each.settings]
    language = models[0].language if models else treebank.references.language
    systems: list[System] = []
    for each in outputs:
        name = each.settings.system_name if each.settings else name_from_file(each.name)
        name = unused_name(name, [HUMAN, *(other.name for other in systems)])
        systems.append(
            System(name, each.settings.track if each.settings else "", each.file.signature)
        )
    has_relations = any(each.relations for each in outputs)
    sentences = [
        PooledSentence(
            index + 1,
            sentence.sent_id,
            finished(treebank.file.texts[index], language),
            [finished(each.file.texts[index], language) for each in outputs],
            [each.relations.get(index, ()) for each in outputs] * has_relations,
        )
        for index, sentence in enumerate(treebank.sentences)
    ]
    code = models[0].card.language if models else FIRST_LANGUAGE
    return Pool(systems, sentences, tuple(treebank.notices), code)
