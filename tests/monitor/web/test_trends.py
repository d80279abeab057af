import io
from types import SimpleNamespace

import numpy as np
import pytest
from matplotlib.image import imread

from monitor.i18n.formatter import Formatter
from monitor.rendering.charts import Lines, Series
from monitor.rendering.charts.inline import plot
from monitor.rendering.spreadsheets import as_table, csv_text
from monitor.settings import HistoryRules, Settings
from monitor.trends.adoption import Scope, trends
from monitor.trends.drift import drift
from monitor.trends.intervals import share_interval, vague_interval
from monitor.trends.observations import MEASURES, NEVER, Observations
from monitor.trends.periods import periods
from monitor.web.answers import json_answer
from monitor.web.templating import percent
from tests.support.stores import START


def test_the_api_gives_the_points_of_the_command(watched):
    expected = json_answer(trends(watched.store, "quarter", None, None, Scope())).body
    assert json_answer(watched.api("/trends", by="quarter")["points"]).body == expected


def test_panel_and_unit_change_who_is_counted(watched):
    def assessed(**query):
        return watched.api("/trends", sector="health", **query)["points"][-1]["assessed"]

    assert (assessed(), assessed(panel=True), assessed(unit="organisation")) == (2, 1, 1)


def test_a_chart_marks_both_dates_and_has_its_table(watched):
    page = watched.page("/trends", lang="en", measure="breach", sector="finance")
    legend = page.find_class("legend")[0].text_content()
    assert "14 Sep 2023" in legend
    assert "14 Sep 2024" in legend
    rows = {row[0].text: row[1].text_content() for row in page.xpath("//details//tbody/tr")}
    assert all(said in rows["Feb 2024"] for said in ("100.0%", "[20.7–100.0]", "of 1"))
    assert "\u20660.0%" in rows["Mar 2024"]


def test_two_dates_compare(watched):
    days = {"from": "2023-09-14", "to": "2024-09-14"}

    def breach(**query):
        rows = watched.api("/trends/compare", **days, **query)["measures"]
        (row,) = [row for row in rows if row["measure"] == "breach"]
        return row["from"]["value"], row["from"]["of"], row["to"]["value"], row["to"]["of"]

    assert breach() == (75, 4, 50, 4)
    assert breach(panel=True) == (66.67, 3, 33.33, 3)


def test_two_dates_in_the_wrong_order_are_refused(watched):
    answer = watched.get("/api/trends/compare?from=2024-09-14&to=2023-09-14")
    assert (answer.status_code, "is after" in answer.json()["detail"]) == (400, True)


def test_drift_counts_edits_and_time_to_adopt(watched):
    found = watched.api("/trends/drift")
    edits = {row["period"]: (row["edits"], row["assessed"]) for row in found["periods"]}
    assert edits == {
        "2023-Q3": (0, 4),
        "2023-Q4": (1, 3),
        "2024-Q1": (1, 3),
        "2024-Q2": (0, 4),
        "2024-Q3": (1, 4),
    }
    assert 0.05 < found["periods"][1]["median_edit"] < 0.2
    adoption = {row.pop("key"): list(row.values()) for row in found["time_to_adopt"]}
    assert (adoption["breach"], adoption["dpo"]) == ([1, 1, 75, 90], [5, 0, None, None])
    assert found["ageing"] is None


@pytest.mark.parametrize(
    ("confidence", "unknown", "ageing"), [(0.95, 0.1, False), (0.9, 0.1, True), (0.95, 0.15, True)]
)
def test_falling_confidence_or_new_words_warn_of_ageing(confidence, unknown, ageing):
    now = START.replace(month=2, day=20)
    began, edited = (int(moment.timestamp()) for moment in (START, now))
    measures = np.zeros((40, len(MEASURES)))
    measures[:, MEASURES.index("confidence")] = [0.95, confidence] * 20
    measures[:, MEASURES.index("unknown_words")] = [0.1, unknown] * 20
    spans = [(began, edited), (edited, NEVER), (edited, edited), (0, 0), (1, 2)]
    columns = (np.tile(pair, 20) for pair in spans)
    site = np.arange(20).repeat(2)
    seen = Observations(
        [SimpleNamespace(sector="news")] * 20,
        np.full(20, NEVER),
        HistoryRules(),
        site,
        *columns,
        measures,
    )
    assert drift(seen, periods("month", START, now, now), Scope())["ageing"] is ageing


def test_clauses_that_go_together_count_as_one():
    def interval(data, vague):
        data, vague = np.array(data), np.array(vague)
        products = {
            "data_squared": data**2,
            "vague_squared": vague**2,
            "vague_by_data": data * vague,
        }
        measures = {"data_clauses": data, "vague_clauses": vague} | products
        return vague_interval({name: each.mean() for name, each in measures.items()}, len(data))

    assert interval([9] * 10, [9, 0] * 5) == share_interval(0.5, 9)
    assert interval([9] * 10, [0] * 10) == share_interval(0, 10)
    assert interval([9] * 10, [4, 5] * 5) == share_interval(0.5, 90)


def test_only_all_is_a_hundred_percent_and_only_none_is_nought():
    shown = [percent(share).strip("\u2066\u2069") for share in (0, 0.001, 0.5, 0.996, 1)]
    assert shown == ["0%", "<1%", "50%", ">99%", "100%"]
    printed = map(Formatter(Settings(), "en").percent, (0, 0.0001, 0.004, 0.5, 0.9999, 1))
    assert list(printed) == ["0%", "<0.1%", "0.4%", "50%", ">99.9%", "100%"]


def test_a_gap_breaks_the_line():
    series = Series("", [0, 50, None, 100])
    assert plot(Lines("", list("abcd"), [series]), series).line == "M12.5 100.0L37.5 50.0M87.5 0.0"


@pytest.mark.parametrize("highest", [0.03, 1, 4, 7.5, 100, 101, 2400])
def test_an_axis_holds_its_values(highest):
    assert highest <= Lines("", ["a"], [Series("", [highest])], percent=False).top <= 2 * highest


@pytest.mark.parametrize("path", ["/?{}=score", "/?{}=requirements", "/sectors/finance?{}=gaps"])
def test_charts_download_in_arabic(watched, path, recwarn):
    picture = imread(io.BytesIO(watched.get(path.format("png")).content))
    assert picture.shape[1] > 1000
    assert picture.std() > 0.05
    assert not [warning for warning in recwarn if "Glyph" in str(warning.message)]


def test_a_chart_is_the_same_file_each_time_and_may_be_empty(watched, dashboard):
    first, second = (watched.get("/trends/drift?svg=mean_words").text for _ in range(2))
    assert "<svg" in first
    assert first == second
    for path in ("/?svg=score", "/sectors/finance?svg=gaps"):
        assert "<svg" in dashboard.get(path).text


def test_cells_stay_text_and_numbers_stay_numbers():
    cells = ["=1+1", " +1", "\t@x", "-x", ["=a", "b"], -1.5, None, "نص", START]
    written = "'=1+1,' +1,'\t@x,'-x,'=a | b,-1.5,,نص,2024-01-10T12:00:00+03:00"
    assert csv_text([cells]) == f"\ufeff{written}\r\n"


def test_an_interval_has_two_columns_even_where_it_is_missing():
    records = [{"a": {"b": 1}, "interval": None}, {"a": {"b": 2}, "interval": (0, 1)}]
    assert as_table(records) == [
        ["a.b", "interval.low", "interval.high"],
        [1, None, None],
        [2, 0, 1],
    ]
