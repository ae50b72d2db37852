"""A toy rating method: one to three stars, and a box to tick for a fault that costs ten points."""

from dataclasses import replace

from srdemo.errors import InputError
from srdemo.studies.analysis import scores
from srdemo.studies.analysis.raters import checks_from
from srdemo.studies.methods.direct import DirectAssessment
from srdemo.studies.methods.method import Figure, Instrument, Method, Spread, Work
from srdemo.studies.ratings import Response

_GUIDE = Work("Nobody, 1900", "Nobody, A.", "A Made-Up Guide", "Stars")


class Stars(Method):
    name = "stars"
    terms = replace(
        DirectAssessment.terms,
        title="Star rating",
        in_a_paper=f"star rating ({_GUIDE.cited_as})",
        rater_test="give damaged copies one star",
        figures=(Figure("Stars", "stars", "Stars"), Figure("z", "z", "$z$")),
        works=(_GUIDE,),
    )
    assumed_spread = Spread(10, 10)

    def phrases(self, design):
        return DirectAssessment().phrases(design)._replace(how_to_answer="how_to_choose")

    def deal(self, dealer):
        for outputs in dealer.shares(dealer.distinct_outputs()):
            damaged = dealer.damaged(outputs, 8).items()
            controls = {i: replace(i, item_type="BAD_REF", output=text) for i, text in damaged}
            yield dealer.in_blocks(outputs, controls)

    def read_response(self, study, item, fields):
        if fields.get("score") not in ("1", "2", "3"):
            raise InputError("Give one to three stars.")
        return Response(score=30 * int(fields["score"]) - 10 * ("fault" in fields))

    def check_raters(self, ratings):
        damaged = ratings[ratings["item_type"] == "BAD_REF"].groupby("rater")["score"]
        return checks_from(ratings, damaged.agg(pairs="size", p=lambda s: float(s.max() > 30)))

    def rank(self, outputs):
        return scores.rank(outputs)

    def differences(self, outputs):
        return DirectAssessment().differences(outputs)

    def describe_task(self, statement, criterion, design):
        return f"Raters gave stars for {statement}."

    def describe_batch(self, counts):
        return f"{counts['SYSTEM']} texts and {counts['BAD_REF']} traps"

    def instrument(self, criterion, book, design):
        return Instrument("one text", "Absolute", 3, "1 to 3 stars", "Stars", "", "")
