"""One plain sentence on what a ranking allows one to conclude."""

from itertools import groupby

from srdemo.studies.analysis.results import Analysis
from srdemo.studies.figures import listed
from srdemo.studies.ratings import FEWEST_SEGMENTS, LEVEL

_MOST_NAMED = 6


def conclusion(criterion: str, analysis: Analysis) -> str:
    if not analysis.raters:
        return "Nothing can be concluded from these ratings, as they were not blind."
    if not analysis.is_ranked:
        fewest = min((each.segments for each in analysis.systems), default=0)
        return (
            f"Nothing can be concluded: a ranking takes ratings of {FEWEST_SEGMENTS} sentences for "
            f"each system, and here there are {fewest}."
        )
    systems = analysis.systems
    if len(systems) == 1:
        return f"With one system there is no ranking: its mean {criterion} is {systems[0].raw:.1f}."
    clusters = [[s.system for s in same] for _, same in groupby(systems, lambda s: s.cluster)]
    if len(clusters) == 1:
        which = (
            listed(clusters[0]) if len(systems) <= _MOST_NAMED else f"the {len(systems)} systems"
        )
        said = f"these ratings do not separate {which} into ranks"
    elif len(systems) > _MOST_NAMED:
        first = listed(clusters[0]) if len(clusters[0]) <= _MOST_NAMED else len(clusters[0])
        said = (
            f"the {len(systems)} systems fall into {len(clusters)} ranks, with {first} in the first"
        )
    else:
        said = f"{listed(clusters[0])} {'rank' if clusters[0][1:] else 'ranks'} above "
        said += ", then ".join(map(listed, clusters[1:]))
        if any(each[1:] for each in clusters):
            said += "; systems named together share a rank"
    return f"On {criterion}, {said}{_within_a_rank(analysis)}."


def _within_a_rank(analysis: Analysis) -> str:
    """Name the clearest difference that the paired test finds within a cluster, if any."""
    cluster = {each.system: each.cluster for each in analysis.systems}
    found = [
        (each.paired_p, each.system, each.other)
        for each in analysis.downward_comparisons
        if cluster[each.system] == cluster[each.other] and each.paired_p is not None
    ]
    # It is the best of several two-way tests, so it must pass Bonferroni's bar for them all.
    bar = LEVEL if analysis.options.holm else LEVEL / max(1, len(analysis.comparisons))
    if len(cluster) > _MOST_NAMED or not found or min(found)[0] >= bar:
        return ""
    return f", though the paired test puts {min(found)[1]} above {min(found)[2]}"
