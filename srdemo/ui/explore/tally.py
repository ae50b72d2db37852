"""How much of a file a visitor has rated."""

from srdemo.errors import InputError
from srdemo.runtime.settings import Settings
from srdemo.trees.tree import Tree
from srdemo.ui.server.access import current_visitor
from srdemo.ui.server.shared import explore_ratings
from srdemo.ui.views.selection import Selection
from srdemo.ui.views.sentence_choice import Place


def count_rated(place: Place, shown: Tree, settings: Settings) -> int:
    """Count the sentences that the visitor has rated for this system, on every scale they have."""
    rated = explore_ratings().rated_sources(current_visitor(), settings.system_name)
    ids = {sent_id for each in rated.values() for sent_id in each.sent_ids}
    digests = place.searchable.digests
    digests[place.position] = Selection(shown, settings).digest
    count = 0
    for position, tree in enumerate(place.searchable.treebank.sentences, start=1):
        if not isinstance(tree, Tree):
            continue
        # Hashing a whole treebank takes seconds, so only the likely sentences are hashed.
        if position not in digests and tree.sent_id in ids:
            digests[position] = _digest(tree, settings)
        if found := rated.get(digests.get(position, "")):
            count += criteria_of(tree) <= found.criteria
    return count


def criteria_of(tree: Tree) -> set[str]:
    """Return the criteria that a tree can be rated on without a typed reference."""
    return {"readability", "meaning"} if tree.words or tree.text else {"readability"}


def _digest(tree: Tree, settings: Settings) -> str:
    try:
        return "" if tree.lacks else Selection(tree, settings).digest
    except InputError:
        return ""
