"""An experiment's ratings as a tidy table, and an R script that fits a mixed model to it."""

import json
import re

import pandas as pd

from srdemo.studies.analysis.results import Analysis, kept_ratings

_COLUMNS = {
    "rater": "rater",
    "batch": "list",
    "position": "position",
    "sent_id": "item",
    "system": "condition",
    "output": "sentence",
    "score": "score",
    "z": "z",
    "seconds": "seconds",
}
_RESERVED_IN_R = ("if", "else", "repeat", "while", "function", "for", "in", "next", "break")
_SCRIPT = """# A mixed model of the ratings in tidy.csv. Run it in this folder: Rscript model.R
library(lme4)

ratings <- read.csv("tidy.csv", colClasses = "character", na.strings = "", encoding = "UTF-8")
ratings <- ratings[ratings$condition != "filler", ]
ratings$z <- as.numeric(ratings$z)

# With sum coding, a main effect is taken at the mean of the other factors.
options(contrasts = c("contr.sum", "contr.poly"))
for (name in c({names})) {{
  ratings[[name]] <- factor(ratings[[name]])
  print(contrasts(ratings[[name]]))
}}

# Raters and items differ in their level, and in how much the condition moves them.
model <- lmer(
  z ~ {fixed} + (1 | rater) + (1 | item) + (1 | rater:condition) + (1 | item:condition),
  ratings
)
print(summary(model))
print(confint(model, parm = "beta_", method = "Wald"))
"""


def tidy_table(ratings: pd.DataFrame, analysis: Analysis) -> tuple[pd.DataFrame, list[str]]:
    """Return a row for each kept rating, and the names of the columns that cross the conditions."""
    kept = kept_ratings(ratings, analysis)
    table = kept[list(_COLUMNS)].rename(columns=_COLUMNS).round({"z": 6})
    given = pd.DataFrame([json.loads(each or "{}") for each in kept["factors"]], kept.index)
    crossed = analysis.experiment.factors if analysis.experiment else {}
    columns = {**given, **{name: kept["system"].map(levels) for name, levels in crossed.items()}}
    names = []
    for name, column in columns.items():
        plain = re.sub(r"[^a-z0-9]+", "_", str(name).lower()).strip("_")
        is_plain = re.fullmatch(r"[a-z]\w*", plain) and plain not in (*table, *_RESERVED_IN_R)
        table[plain := plain if is_plain else f"factor_{len(table.columns)}"] = column
        names += [plain] * (name in crossed)
    return table.astype(object).where(table.notna(), None), names


def lme4_script(factors: list[str]) -> str:
    factors = factors or ["condition"]
    return _SCRIPT.format(names=", ".join(map(json.dumps, factors)), fixed=" * ".join(factors))
