import csv
import random
from datetime import UTC, date, datetime

import pytest

from documents.errors import InputError
from documents.snapshot import Part
from monitor.backfill.files import import_file
from monitor.i18n.typed_dates import day_of, parse_day, parse_moment
from monitor.runtime.clock import RIYADH
from tests.support.policies import policy_html
from tests.support.stores import START, open_store
from tests.support.watching import WatchedSite
from tests.support.web_pages import CHALLENGE, SOFT_404


def add(site, page, day, **options):
    file = Part("privacy.html", page.encode())
    return import_file(site.store, site.id, file, parse_moment(day, START), **options)


def test_files_in_any_order_or_twice_give_one_history_and_no_alert(any_store):
    site = WatchedSite(any_store)
    assert add(site, policy_html("breach"), "2023-05-01").version == 1
    assert add(site, policy_html(), "2021-02-03").version == 1
    assert not add(site, policy_html("breach"), "2023-05-01").added
    assert [(day_of(v["first_seen"]), v["origin"], v["regressions"]) for v in site.versions] == [
        (date(2021, 2, 3), "file", []),
        (date(2023, 5, 1), "file", ["breach"]),
    ]
    assert site.alerts == []


def test_a_wrong_file_does_not_take_a_sites_policy_away(store):
    site = WatchedSite(store)
    add(site, policy_html(), "2022-01-01")
    for page in (SOFT_404, CHALLENGE, ""):
        with pytest.raises(InputError, match="was not imported"):
            add(site, page, "2023-01-01")
    assert site.status["regressions"] == []
    add(site, SOFT_404, "2023-01-01", shows_no_policy=True)
    assert site.status["regressions"] == ["policy_gone"]


def test_two_texts_at_one_time_are_pointed_out(store):
    site = WatchedSite(store)
    assert not add(site, policy_html(), "2022-01-01").tied
    assert add(site, policy_html("rights"), "2022-01-01").tied


def test_the_future_is_refused(store):
    with pytest.raises(InputError, match="future"):
        add(WatchedSite(store), policy_html(), "2024-01-11")


@pytest.mark.parametrize("hour", [0, 2, 3, 23])
def test_today_works_at_any_hour_in_riyadh(hour):
    now = datetime(2024, 3, 1, hour, 0, 1, tzinfo=RIYADH)
    moment = parse_moment("2024-03-01", now)
    assert moment <= now
    assert day_of(moment) == date(2024, 3, 1)


def test_a_time_with_no_zone_is_riyadhs():
    for typed in (
        "2023-09-14 09:30",
        "14/09/2023 9:30",
        "14 Sep 2023 09:30:00",
        "١٤٤٥/٢/٢٩هـ ٩:٣٠",
    ):
        assert parse_moment(typed, START) == datetime(2023, 9, 14, 6, 30, tzinfo=UTC)
    assert parse_moment("2023-09-14T09:30:00Z", START) == datetime(2023, 9, 14, 9, 30, tzinfo=UTC)


@pytest.mark.parametrize(
    "typed", ["2023-09-14", " ٢٠٢٣/٩/١٤ ", "14/09/2023", "14 سبتمبر 2023", "1445/02/29هـ"]
)
def test_a_day_as_people_type_it(typed):
    assert parse_day(typed) == date(2023, 9, 14)


@pytest.mark.parametrize(
    "typed", ["03/04/2023", "2023-02-30", "2023-09", "03/04/2023 09:30", "soon", "", "25:00"]
)
def test_a_day_that_is_not_clear_is_refused(typed):
    with pytest.raises(InputError):
        parse_moment(typed, START)


def test_real_histories_come_out_the_same_in_any_order(shared_data, tmp_path):
    with (shared_data / "histories/VERSIONS.csv").open() as file:
        rows = [row for row in csv.DictReader(file) if row["history"] in ("whiteco", "nexcore")]

    def histories(folder, ordered):
        with open_store(tmp_path / folder) as store:
            store.clock.time = datetime(2027, 1, 1, tzinfo=UTC)
            sites = {n: WatchedSite(store, f"https://{n}.example") for n in ("whiteco", "nexcore")}
            for row in ordered:
                part = Part("policy.html", (shared_data / row["path"]).read_bytes())
                at = parse_moment(row["commit_date"], store.clock.now())
                import_file(store, sites[row["history"]].id, part, at)
            return [site.versions for site in sites.values()]

    in_order = histories("a", rows)
    assert [len(versions) for versions in in_order] == [3, 2]
    assert histories("b", random.Random(1).sample(rows * 2, 2 * len(rows))) == in_order
