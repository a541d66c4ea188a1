"""The parts that need no store."""

from collections import Counter
from datetime import date, timedelta

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import stats

from cooc_graph import InputError
from cooc_graph.corpus.periods import choose_period, period_name, span_named, start_of
from cooc_graph.explore.differences import SIGNIFICANCE, differences
from cooc_graph.explore.timeline import Timeline, distinct_subjects, turning_day


@given(st.data(), st.integers(1, 300), st.integers(1, 300))
def test_fishers_test_is_scipys(data, m, n):
    pairs = data.draw(st.lists(st.tuples(st.integers(0, m), st.integers(0, n)), min_size=1, max_size=8))
    a, b = zip(*pairs, strict=True)
    found = differences(a, m, b, n)
    expected = [stats.fisher_exact([[x, m - x], [y, n - y]]).pvalue for x, y in pairs]
    assert found.p.tolist() == pytest.approx(expected, rel=1e-6)
    assert found.q.tolist() == pytest.approx(stats.false_discovery_control(expected), rel=1e-6)
    assert np.all((found.low <= found.ratio) & (found.ratio <= found.high))


@pytest.mark.parametrize("share", [0.03, 0.5])
def test_at_most_one_shuffle_in_twenty_reports_a_difference(share):
    chance = np.random.default_rng(0)
    has = chance.random((1000, 60)) < np.geomspace(0.003, 0.4, 60)
    size, reports = int(share * len(has)), 0
    for _ in range(400):
        first = has[chance.permutation(len(has))[:size]].sum(0)
        reports += (differences(first, size, has.sum(0) - first, len(has) - size).q <= SIGNIFICANCE).any()
    assert reports <= 400 / 20


@given(st.dates(), st.sampled_from(["day", "month", "quarter", "year", "decade"]))
def test_a_periods_name_is_a_condition_for_it(day, period):
    first, last = span_named(period_name(start_of(day, period), period)) or (None, None)
    assert day.year < 10 or first.date() <= day <= last.date()


def test_the_period_suits_the_bulk_of_the_documents():
    months = Counter({date(year, month, 1): 50 for year in range(2015, 2027) for month in range(1, 13)})
    assert choose_period(months + Counter({date(1986, 1, 1): 2})) == "year"
    assert choose_period({date(2020, 1, 1): 5, date(2020, 2, 1): 5}) == "month"
    assert choose_period({date(2020, 1, 1): 5, date(2021, 1, 1): 5}) == "year"
    days = {date(2020, 1, 2) + timedelta(n): 5 for n in range(20)}
    assert choose_period(days) == "day"
    assert choose_period(days | {date(1900, 1, 2): 1}) == "month"
    with pytest.raises(InputError, match="more than 5,000 days"):
        choose_period(days | {date(1900, 1, 2): 1}, "day")


def test_a_timeline_keeps_its_empty_periods():
    line = Timeline.of({date(2020, 11, 5): 2, date(2021, 2, 7): 4}, "month")
    assert [(row["period"], row["share"]) for row in line.series([date(2021, 2, 7), None])] == [
        *(("2020-11", 0), ("2020-12", None), ("2021-01", None), ("2021-02", 0.25))
    ]


def test_the_turning_day_leaves_documents_on_both_sides():
    assert turning_day({date(2020, 1, day): 1 for day in range(1, 9)}) == date(2020, 1, 7)
    assert turning_day({date(2020, 1, 1): 100, date(2020, 1, 2): 1}) == date(2020, 1, 2)
    assert turning_day({date(2020, 1, 1): 100}) is None


def test_a_subject_is_listed_once():
    members = {
        "cuba, spain": range(20),
        "island, war": range(2, 18),
        "cuba, sugar": range(19, 40),
        "gold": range(38, 70),
    }
    rows = [{"id": name, "name": name} for name in members]
    assert [row["id"] for row in distinct_subjects(rows, members)] == ["cuba, spain", "gold"]
