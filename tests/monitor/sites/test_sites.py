import csv
import io
from urllib.parse import urlsplit

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from openpyxl import Workbook
from sqlalchemy import select

from db import tables as t
from documents.errors import InputError
from documents.snapshot import Part
from documents.tables import read_sheets
from monitor.sites.addresses import clean_url, place_of, site_key
from monitor.sites.importing import STARTER_LIST, import_sites
from monitor.sites.registry import Entry, Registry, find_site
from tests.support.commands import Marsad
from tests.support.policies import policy_html
from tests.support.watching import WatchedSite

ROWS = [
    ["bank.example.sa", "مصرف، المثال", "finance"],
    ["https://مثال.السعودية", "متجر", "ecommerce"],
]
EXPECTED = [("https://bank.example.sa", *ROWS[0][1:]), tuple(ROWS[1])]
ARABIC = [
    ["الرابط", "اسم الجهة", "القطاع"],
    [*ROWS[0][:2], "القطاع المالي"],
    [*ROWS[1][:2], "التجاره الالكترونيه"],
]


def as_csv(rows, encoding="utf-8", **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue().encode(encoding)


def as_xlsx(*sheets):
    book, file = Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(file)
    return file.getvalue()


def load(store, body):
    return import_sites(store, Part("sites", body.encode() if isinstance(body, str) else body))


def listed(store, *columns):
    query = select(*t.sites.c[columns or ("url", "name", "sector")]).order_by(t.sites.c.id)
    with store.reading() as connection:
        return [tuple(row) for row in connection.execute(query)]


SAVED = {
    "plain": as_csv([["url", "name", "sector"], *ROWS]),
    "capitals and a BOM": as_csv([[" URL ", "Name", "SECTOR"], *ROWS], "utf-8-sig"),
    "semicolons in the Arabic code page": as_csv(ARABIC, "cp1256", delimiter=";"),
    "Excel's Unicode text": as_csv(ARABIC, "utf-16", delimiter="\t"),
    "a title and blank rows": as_csv(
        [["قائمة المواقع, 2026"], [], *ARABIC[:2], ["", "", ""], ARABIC[2]]
    ),
    "old Mac line ends": as_csv(ARABIC, lineterminator="\r"),
    "no header": as_csv(ROWS),
    "a workbook": as_xlsx([["ملاحظات"]], [["المواقع"], [], *ARABIC]),
    "a sheet for each sector": as_xlsx(ARABIC[:2], [ARABIC[0], ARABIC[2]]),
}


@pytest.mark.parametrize("body", SAVED.values(), ids=SAVED)
def test_a_list_as_people_save_it(store, body):
    report = load(store, body)
    assert (listed(store), report.errors) == (EXPECTED, [])


def test_bad_rows_are_named_and_the_rest_kept(any_store):
    report = load(
        any_store,
        "url,name,sector\na.sa,A,news\n\nftp://b.sa,B,news\nc.sa,C,farming\n,D,news\n"
        "info@e.sa,E,news\nhttp://www.A.sa/ar/Pages/default.aspx,A again,health\nf.sa,,\n",
    )
    assert listed(any_store) == [("https://a.sa", "A", "news"), ("https://f.sa", "f.sa", "other")]
    assert [remark.row for remark in report.errors] == [4, 5, 6, 7]
    assert 'unknown sector "farming"' in report.errors[1].cause
    assert list(map(str, report.duplicates)) == ["row 8: the same site as row 2"]


def test_importing_again_updates_and_a_blank_keeps_what_is_there(any_store):
    load(any_store, "url,name,sector,organisation,city\na.sa,A,news,Group,Abha\nb.sa,B,news,,\n")
    report = load(any_store, "url,name,sector,size\na.sa,,health,large\nb.sa,B,news,\n")
    assert (report.added, report.updated, report.unchanged) == (0, 1, 1)
    assert listed(any_store, "name", "sector", "organisation", "tags")[0] == (
        *("A", "health", "Group"),
        {"city": "Abha", "size": "large"},
    )


def test_a_blank_name_is_the_organisation_else_the_host(store):
    load(store, "url,name,organisation\na.sa,,Group\nb.sa,,\n")
    assert listed(store, "name") == [("Group",), ("b.sa",)]


@pytest.mark.parametrize("host", ["salla.sa", "unlisted-platform.example"])
def test_shops_on_one_platform_are_separate_sites(store, host):
    body = f"url,name\n{host}/dates,Dates\n{host}/ar/coffee,Coffee\n{host}/Dates/ar,Dates\n"
    assert (load(store, body).added, load(store, body).added) == (2, 0)
    with store.reading() as connection:
        assert find_site(connection, f"http://{host}/coffee/p/privacy").name == "Coffee"
        with pytest.raises(InputError, match="not on the site list"):
            find_site(connection, f"{host}/tea")


def test_a_moved_site_keeps_its_history_whatever_list_comes_later(store):
    site = WatchedSite(store, "https://old.example.sa").see(policy_html())
    with store.writing() as connection:
        Registry(store, connection).move(find_site(connection, site.url), "new.example.sa")
    assert load(store, "url\nold.example.sa\n").unchanged == 1
    assert (site.status["url"], site.status["versions"]) == ("https://new.example.sa", 1)


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("WWW.Example.sa", "http://example.sa./en", True),
        ("مثال.السعودية", "https://xn--mgbh0fb.xn--mgberp4a5d4ar/", True),
        ("\u200fexample.sa:443", "example.sa", True),
        ("example.sa:8443", "example.sa", False),
        ("shop.example.sa", "example.sa", False),
    ],
)
def test_what_names_a_site(one, other, same):
    assert (site_key(one) == site_key(other)) is same


@given(st.text() | st.from_regex(r"(https?://)?[\w.:\[\]@%-]{0,20}(/.{0,9})?", fullmatch=True))
def test_any_text_is_a_stable_address_or_a_clear_error(text):
    try:
        url = clean_url(text)
    except InputError:
        return
    assert site_key(url) == site_key(text)
    assert urlsplit(url).scheme in ("http", "https")


@given(st.binary() | st.text(',;"\t\r\nab ').map(str.encode))
def test_any_bytes_are_rows_or_a_clear_error(body):
    try:
        sheets = read_sheets(Part("sites", body))
    except InputError:
        return
    assert all(isinstance(cell, str) for rows in sheets.values() for row in rows for cell in row)


@pytest.mark.parametrize(
    ("body", "cause"),
    [
        (b"", "lists no sites"),
        (b"url,name\n", "needs addresses"),
        (b"name,sector\nA,news\n", "column titled url"),
        (b'url,name\na.sa,"A\nb.sa,B\n', "row 2 is never closed"),
        (as_xlsx(ARABIC)[:900], "not a readable XLSX"),
    ],
)
def test_a_file_that_cannot_be_used_says_why(store, body, cause):
    with pytest.raises(InputError, match=cause):
        load(store, body)


def test_the_starter_list_has_400_organisations_in_every_sector(store):
    report = load(store, STARTER_LIST.read_bytes())
    assert (report.errors, report.duplicates) == ([], [])
    sites = listed(store, "name", "organisation", "sector")
    assert len({organisation or name for name, organisation, _ in sites}) >= 400
    assert {sector for *_, sector in sites} == set(store.settings.sectors)


def test_every_starter_address_is_in_a_public_directory(shared_data):
    def hosts(file):
        with file.open(encoding="utf-8-sig") as rows:
            return {row["url"].split("//")[-1].split("/")[0] for row in csv.DictReader(rows)}

    assert hosts(STARTER_LIST) <= hosts(shared_data / "saudi_sites.csv")


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("", "clinic/"),
        ("clinic/", ""),
        ("ar/Pages/default.aspx", "ar/clinic"),
        ("branches/north", "branches/south"),
        ("branches/north", "branches"),
        ("", "clinic.html"),
        ("portal/north", "portal/south"),
        ("?store=1", "?store=2&lang=ar"),
    ],
)
def test_another_name_at_another_place_is_another_site(store, first, second):
    rows = [(f"https://host.sa/{first}", "First"), (f"https://host.sa/{second}", "Second")]
    assert [load(store, as_csv([["url", "name"], row])).added for row in rows] == [1, 1]
    assert load(store, as_csv([["url", "name"], *rows])).unchanged == 2
    assert listed(store, "url", "name") == rows
    with store.reading() as connection:
        assert [find_site(connection, url).name for url, _ in rows] == ["First", "Second"]


def test_a_new_name_at_the_same_place_is_shown_first_and_a_bare_address_moves_nothing(any_store):
    load(any_store, "url,name\nhttps://a.sa/ar,Old\n")
    file = Part("sites", b"url,name,city\nhttps://a.sa/en/,New,Abha\nb.sa,B,\n")
    plan = import_sites(any_store, file, lambda plan: False)
    assert (plan.applied, plan.added, listed(any_store, "name")) == (False, 1, [("Old",)])
    assert [(edit.field, edit.after) for edit in plan.edits] == [
        *(("url", "https://a.sa/en/"), ("name", "New"), ("tags.city", "Abha"))
    ]
    assert import_sites(any_store, file).edits == plan.edits
    assert load(any_store, "url\na.sa/clinic\n").unchanged == 1


def move(store, url, new_url):
    with store.writing() as connection:
        Registry(store, connection).move(find_site(connection, url), new_url)


def test_an_address_that_a_site_has_left_is_free_for_another(store):
    load(store, "url,name\na.sa,A\nb.sa,B\n")
    move(store, "a.sa", "slip.sa")
    move(store, "slip.sa", "a.sa")
    assert load(store, "url\nslip.sa\n").added == 1
    move(store, "a.sa", "new.sa")
    move(store, "b.sa", "a.sa")
    assert load(store, "url,name\nb.sa,Buyer\n").added == 1
    with pytest.raises(InputError, match="already on the list, as A"):
        move(store, "b.sa", "new.sa")
    with store.reading() as connection:
        names = [find_site(connection, url).name for url in ("new.sa", "a.sa", "b.sa")]
    assert names == ["A", "B", "Buyer"]


def test_a_new_sector_brings_its_schedule(store):
    store.settings.schedule.sectors = {"finance": "1d"}
    site = WatchedSite(store, sector="news").see(policy_html())

    def due():
        with store.reading() as connection:
            return connection.scalar(select(t.visits.c.due_at))

    weekly = due()
    load(store, f"url,sector\n{site.url},finance\n")
    assert (weekly - due()).days == 6


PATHS = st.lists(st.sampled_from(["ar", "a", "b", "portal", "shop", "c.html"]), max_size=3)


@given(
    st.lists(st.tuples(PATHS.map("/".join), st.sampled_from(["One", "Two", "Three"])), max_size=6)
)
@settings(suppress_health_check=[HealthCheck.function_scoped_fixture])
def test_no_import_gives_a_site_both_another_name_and_another_place(store, rows):
    with store.writing() as connection, connection.begin_nested() as trial:
        registry = Registry(store, connection)
        for path, name in rows:
            site_id, _ = registry.save(Entry(f"host.sa/{path}", name))
            assert registry.save(Entry(f"host.sa/{path}", name)) == (site_id, "unchanged")
        for site, values in registry.changes:
            if site and "name" in values:
                assert place_of(values.get("url", site.url)) == place_of(site.url)
        for site in connection.execute(select(t.sites)).all():
            assert registry.locate(Entry(site.url, site.name)).site.id == site.id
        trial.rollback()


def test_listing_an_archived_site_again_is_told_as_a_change(tmp_path):
    marsad = Marsad(tmp_path)
    said = [marsad.run("sites", verb, "example.sa").stdout for verb in ("add", "archive", "add")]
    assert [line.split()[-1] for line in said] == ["added", "archived", "updated"]
