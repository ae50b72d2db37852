"""Reading ratings: srdemo's log as a spreadsheet may have saved it, Appraise's files and WMT's."""

import re
from collections.abc import Callable, Iterator, Sequence

import pandas as pd
from pydantic import TypeAdapter, ValidationError

from srdemo.errors import InputError
from srdemo.files.decoding import decode, split_lines
from srdemo.files.spreadsheet import DELIMITERS, Row, as_typed, cells_of, guess_delimiter, read_rows
from srdemo.studies.analysis.joined_names import with_systems
from srdemo.studies.ratings import SCALE_ENDS
from srdemo.studies.spans import read_spans

_NEEDED = ("rater", "criterion", "system", "segment", "item_type", "score")
_OPTIONAL = (
    "study",
    "batch",
    "position",
    "started_at",
    "submitted_at",
    "output",
    "reference",
    "signature",
    "other_system",
    "excluded",
    "sent_id",
    "spans",
    "damage",
    "relations",
    "scale",
    "factors",
    "expected",
)
ANALYZED_COLUMNS = (*_NEEDED, *_OPTIONAL)
_YES_OR_NO = dict.fromkeys(("1", "1.0", "1,0", "true", "yes"), True) | dict.fromkeys(
    ("", "0", "0.0", "0,0", "false", "no"), False
)
APPRAISE_TYPES = {"TGT": "SYSTEM", "CHK": "REPEAT", "BAD": "BAD_REF", "REF": "REF"}
_APPRAISE = ("rater", "system", "segment", "item_type", "from", "to", "score", "start", "end")
_APPRAISE_WITH_SPANS = (*_APPRAISE[:-2], "document", "is_whole", "spans", *_APPRAISE[-2:])
_ITEM_TYPES = (*APPRAISE_TYPES.values(), "FILLER")
_WMT = {
    "workerid": "rater",
    "sys_id": "system",
    "sid": "segment",
    "type": "item_type",
    "score": "score",
    "input.src": "from",
    "input.trg": "to",
}
_FACTORS = TypeAdapter(dict[str, str])
_LINES_SEARCHED = 50
_QUOTE_SHOWN = 30


def read_ratings(data: bytes, criterion: str = "meaning") -> pd.DataFrame:
    """Read a file into one row for each rating. `criterion` is for files that name none."""
    lines = split_lines(decode(data, save_as="CSV UTF-8"))
    if (log := _read_log(lines)) is not None:
        return prepared(_checked(log))
    if (table := _read_wmt(lines)) is None and (table := _read_appraise(lines)) is None:
        raise InputError(_what_is_missing(lines))
    table = table.assign(criterion=criterion, study=table["from"] + "-" + table["to"])
    return prepared(_checked(table), is_log=False)


def prepared(ratings: pd.DataFrame, *, is_log: bool = True) -> pd.DataFrame:
    """Add the columns that the analysis needs: each rating's systems, and the `seconds` it took.

    `seconds` is NaN where a time cannot be read, or a spreadsheet has cut off its seconds.
    """
    start, end = (
        pd.to_datetime(
            ratings[column].where(ratings[column].str.count(":") >= 2),
            format="ISO8601",
            utc=True,
            errors="coerce",
        )
        for column in ("started_at", "submitted_at")
    )
    seconds = (end - start).dt.total_seconds()
    return with_systems(ratings.assign(seconds=seconds.where(seconds >= 0)), is_log=is_log)


def _checked(cells: pd.DataFrame) -> pd.DataFrame:
    """Convert text cells, indexed by their row in the file, and refuse the first bad one."""
    frame = cells.reindex(columns=ANALYZED_COLUMNS, fill_value="")
    for column in _NEEDED:
        _refuse_first(frame, column, frame[column] == "", "is empty")
    frame["criterion"] = frame["criterion"].str.lower()
    frame["item_type"] = frame["item_type"].str.upper().replace(APPRAISE_TYPES)
    is_unknown = ~frame["item_type"].isin(_ITEM_TYPES)
    _refuse_first(frame, "item_type", is_unknown, f"is none of {', '.join(_ITEM_TYPES)}")
    scores = pd.to_numeric(frame["score"].str.replace(",", "."), errors="coerce")
    _refuse_first(frame, "score", ~scores.between(0, 100), "is not a number from 0 to 100")
    frame["score"] = scores.astype(float)
    excluded = frame["excluded"].str.lower().map(_YES_OR_NO)
    _refuse_first(frame, "excluded", excluded.isna(), "is not 0 or 1")
    frame["excluded"] = excluded.astype(bool)
    has_other = frame["other_system"] != ""
    is_wanted = has_other.groupby([frame["study"], frame["criterion"]]).transform("any")
    _refuse_first(frame, "other_system", is_wanted & ~has_other, "is empty, unlike in other rows")
    _check_methods_columns(frame)
    # Where two downloads of one log were joined, a row with its own place is there twice.
    key = ["study", "batch", "position", "submitted_at", *_NEEDED]
    return frame[(frame["position"] == "") | ~frame.duplicated(key, keep="last")]


def _check_methods_columns(frame: pd.DataFrame) -> None:
    def is_not_factors(cell: str) -> bool:
        try:
            _FACTORS.validate_json(cell or "{}")
        except ValidationError:
            return True
        return False

    def is_among(column: str, fault: Callable[[str], bool]) -> pd.Series:
        return frame[column].isin(list(filter(fault, frame[column].unique())))

    is_damaged = is_among("spans", lambda cell: read_spans(cell) is None)
    _refuse_first(frame, "spans", is_damaged, "is not a list of spans in JSON")
    _refuse_first(frame, "factors", is_among("factors", is_not_factors), "is not a JSON object")
    frame["scale"] = frame["scale"].str.replace(r"[.,]0+$", "", regex=True)
    is_listed = (frame["scale"] != "") | (frame["item_type"] == "FILLER")
    in_experiment = is_listed.groupby([frame["study"], frame["criterion"]]).transform("any")
    is_unknown = in_experiment & ~frame["scale"].isin(SCALE_ENDS)
    _refuse_first(frame, "scale", is_unknown, "is not 7 or 100, as an experiment's must be")
    is_outside = (frame["scale"] == "7") & ~frame["score"].between(*SCALE_ENDS["7"])
    _refuse_first(frame, "score", is_outside, "is not from 1 to 7")
    frame["expected"] = frame["expected"].str.lower()
    is_unknown = ~frame["expected"].isin(("", "good", "bad"))
    _refuse_first(frame, "expected", is_unknown, "is not good or bad")


def _refuse_first(frame: pd.DataFrame, column: str, is_bad: pd.Series, fault: str) -> None:
    if is_bad.any():
        row, cell = next(iter(frame[column][is_bad].items()))
        value = f" “{cell}”" if cell else ""
        others = f" {is_bad.sum():,} rows have this fault." if is_bad.sum() > 1 else ""
        raise InputError(f"Row {row}: the {column}{value} {fault}.{others}")


def _read_log(lines: list[str]) -> pd.DataFrame | None:
    if not (rows := _rows_from(lines, lambda cells: set(_NEEDED) <= set(_names(cells)))):
        return None
    header = rows[0].cells
    table = _table([row for row in rows if row.cells != header], _names(header))
    if "other_system" not in table and _has_pairs(table):
        raise InputError(
            "These are pairwise choices, but the column other_system is missing, so the file does "
            "not say what each system was compared with. Give the whole log."
        )
    return table


def _has_pairs(table: pd.DataFrame) -> bool:
    """Return True if a log's other columns show that its rows are choices between two texts."""
    cells = table.reindex(columns=["other_output", "side", "score"], fill_value="")
    is_pair = (cells["other_output"] != "") | cells["side"].isin(("A", "B"))
    return bool(is_pair.any() and cells["score"].str.fullmatch(r"(0|50|100)([.,]0+)?").all())


def _read_wmt(lines: list[str]) -> pd.DataFrame | None:
    def is_header(cells: list[str]) -> bool:
        return _WMT.keys() <= set(_names(cells))

    # WMT's own files mix spaces and tabs.
    spaced = [line.replace("\t", " ").rstrip() for line in lines]
    if not (rows := _rows_from(spaced, is_header, " ,;")):
        return None
    return _table(rows[1:], [_WMT.get(name, name) for name in _names(rows[0].cells)])


def _read_appraise(lines: list[str]) -> pd.DataFrame | None:
    def is_rating(cells: list[str]) -> bool:
        is_as_wide = len(cells) >= len(_APPRAISE) and not any(cells[len(_APPRAISE) :])
        return (is_as_wide or has_spans(cells)) and cells[3].upper() in APPRAISE_TYPES

    def has_spans(cells: list[str]) -> bool:
        return len(cells) >= len(_APPRAISE_WITH_SPANS) and cells[spans].startswith("[")

    def has_a_score(cells: list[str]) -> bool:
        return len(cells) > score and bool(re.fullmatch(r"[\d.,]+", cells[score]))

    score, spans = map(_APPRAISE_WITH_SPANS.index, ("score", "spans"))
    if not (delimiter := guess_delimiter(lines[:_LINES_SEARCHED], is_rating)):
        return None
    # A faulty first rating must be refused with its row, and not skipped as a title.
    rows = _rows_from(lines, lambda cells: is_rating(cells) or has_a_score(cells), delimiter)
    if any(has_spans(row.cells) for row in rows):
        frame = _as_rated(_table(rows, list(_APPRAISE_WITH_SPANS)))
    else:
        frame = _table(rows, list(_APPRAISE))
    return frame.assign(started_at=_iso(frame["start"]), submitted_at=_iso(frame["end"]))


def _as_rated(frame: pd.DataFrame) -> pd.DataFrame:
    """Drop an error span file's practice and superseded rows, and name its segments by document."""
    frame = frame[~frame["system"].str.contains("tutorial", case=False)]
    by_time = frame.iloc[_iso(frame["end"]).argsort(kind="stable")]
    frame = by_time.drop_duplicates(["rater", "system", "segment", "item_type"], keep="last")
    frame = frame.sort_index()
    documents = frame["document"].str.replace("#.*", "", regex=True)
    # Appraise numbers each rater's items from 1, and a damaged copy has a number of its own.
    if (documents.groupby(frame["segment"]).nunique() > 1).any():
        numbers = pd.to_numeric(frame["segment"], errors="coerce")
        in_document = numbers.groupby([frame[name] for name in ("rater", "document", "item_type")])
        places = in_document.rank(method="dense").map("{:.0f}".format)
        # Where raters shared a document, the file does not say who had which part of it.
        sizes = in_document.transform("nunique")
        is_whole = sizes == sizes.groupby(documents).transform("max")
        places = places.where(is_whole, frame["rater"] + ":" + places)
        frame["segment"] = (documents + ":" + places).where(numbers.notna(), frame["segment"])
    return frame.assign(spans=frame["spans"].replace("", "[]"))


def _rows_from(
    lines: list[str], is_first: Callable[[list[str]], bool], delimiters: str = DELIMITERS
) -> list[Row]:
    """Return the filled rows from the first that `is_first` accepts, or [] if it accepts none."""
    if not (delimiter := guess_delimiter(lines[:_LINES_SEARCHED], is_first, delimiters)):
        return []
    rows = list(_filled_rows(lines, delimiter))
    return next((rows[start:] for start, row in enumerate(rows) if is_first(row.cells)), [])


def _filled_rows(lines: list[str], delimiter: str) -> Iterator[Row]:
    for row in read_rows(lines, delimiter):
        if len(row.lines) > 1:
            _refuse_open_quote(row, delimiter)
        if any(row.cells):
            yield row


def _refuse_open_quote(row: Row, delimiter: str) -> None:
    """Refuse a quoted cell that has swallowed other ratings' lines."""
    kinds = {*APPRAISE_TYPES, *_ITEM_TYPES}
    cells = ([cell.strip(' "').upper() for cell in line.split(delimiter)] for line in row.lines)
    if sum(not kinds.isdisjoint(each) for each in cells) > 1:
        quoted = row.lines[0][row.lines[0].rfind('"') :].strip()[:_QUOTE_SHOWN]
        raise InputError(
            f"Row {row.number}: the quote in {quoted} is not closed, so the rows after it would be "
            "lost. Remove it, or save the file as CSV from a spreadsheet, which quotes such cells."
        )


def _names(header: list[str]) -> list[str]:
    return [re.sub(r"[\s-]+", "_", cell.lower()) for cell in header]


def _table(rows: Sequence[Row], names: list[str]) -> pd.DataFrame:
    width = len(names)
    for number, cells, _ in rows:
        if any(cells[width:]):
            raise InputError(f"Row {number} has {len(cells)} cells, but there are {width} columns.")
    frame = pd.DataFrame(
        [list(map(as_typed, (row.cells + [""] * width)[:width])) for row in rows],
        index=[row.number for row in rows],
        columns=names,
        dtype=str,
    )
    if twice := [name for name in _NEEDED if names.count(name) > 1]:
        raise InputError(f"Two columns are called “{twice[0]}”. Rename or remove one.")
    return frame.loc[:, ~frame.columns.duplicated()]


def _iso(unix_seconds: pd.Series) -> pd.Series:
    numbers = pd.to_numeric(unix_seconds.str.replace(",", "."), errors="coerce")
    moments = pd.to_datetime(numbers.where(numbers.between(0, 9e9)), unit="s")
    return moments.dt.strftime("%Y-%m-%dT%H:%M:%S.%fZ").fillna("")


def _what_is_missing(lines: list[str]) -> str:
    if not any(map(str.strip, lines)):
        return "The file is empty."
    headers = (_names(cells_of(line, d)) for line in lines[:_LINES_SEARCHED] for d in DELIMITERS)
    missing = min(([name for name in _NEEDED if name not in each] for each in headers), key=len)
    if len(missing) < len(_NEEDED) - 1:
        return f"The header lacks these columns: {', '.join(missing)}."
    return (
        "These are not ratings in Appraise's nine or twelve columns or WMT's format, and no row "
        f"is a header with {', '.join(_NEEDED)}."
    )
