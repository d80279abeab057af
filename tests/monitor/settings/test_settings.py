from datetime import datetime
from importlib.resources import files
from pathlib import Path

import pytest

from documents.errors import InputError
from monitor.runtime.clock import RIYADH
from monitor.settings import Settings, load_settings
from monitor.settings.cadence import next_time

ROOT = Path(__file__).parents[3]
WEDNESDAY = datetime(2024, 1, 10, 12, tzinfo=RIYADH)


def load(tmp_path, text, encoding="utf-8"):
    (tmp_path / "config.yaml").write_text(text, encoding)
    return load_settings(tmp_path / "config.yaml")


def test_the_shipped_file_states_the_defaults(tmp_path):
    text = (files("monitor.settings") / "config.yaml").read_text()
    assert text == (ROOT / "config.yaml").read_text()
    assert load(tmp_path, text) == load(tmp_path, "")


def test_the_environment_overrides_one_setting_and_leaves_its_neighbours(tmp_path, monkeypatch):
    monkeypatch.setenv("MARSAD_ALERTS__SMTP__HOST", "mail.example.org")
    monkeypatch.setenv("MARSAD_ALERTS__SMTP__PASSWORD", "12345")
    smtp = load(tmp_path, "alerts: {smtp: {host: other, port: 25}}", "utf-8-sig").alerts.smtp
    assert (smtp.host, smtp.port) == ("mail.example.org", 25)
    assert (smtp.password.get_secret_value(), "12345" in repr(smtp)) == ("12345", False)


def test_a_section_that_is_written_twice_loses_nothing(tmp_path):
    first = "alerts:\n  recipients: [{email: a@example.org}]\n  smtp: {host: old, port: 25}\n"
    alerts = load(tmp_path, f"{first}web:\nalerts:\n  smtp: {{host: new}}\nalerts:\n").alerts
    assert (len(alerts.recipients), alerts.smtp.host, alerts.smtp.port) == (1, "new", 25)


def test_relative_paths_start_at_the_settings_file(tmp_path):
    settings = load(tmp_path, "")
    assert settings.database_url == f"sqlite:///{tmp_path}/data/marsad.db"
    assert settings.data_folder == tmp_path / "data"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("crawl: {delay: 1}", "crawl.delay: no such setting"),
        ("crawl: {allow_networks: [intranet]}", "crawl.allow_networks"),
        ("alerts: {recipients: [{email: a@b.sa, sectors: [bnaks]}]}", 'unknown sector "bnaks"'),
        ("alerts: {recipients: [nobody]}", "not an email address"),
        ("schedule: {default: often}", "neither an interval"),
        ("schedule: {default: 0 3 30 2 *}", "never comes due"),
        ("weights: {rigths: 2}", "not a category: rigths"),
        ("database_url: mysql://x", "sqlite:///FILE"),
        ("crawl: [", "not valid YAML"),
    ],
)
def test_a_bad_setting_is_named(tmp_path, text, cause):
    with pytest.raises(InputError, match=cause):
        load(tmp_path, text)


def test_sectors_are_settings():
    names = Settings(sectors=["finance", "travel"]).sector_names()
    assert (names.key("البنوك"), names.key("Travel")) == ("finance", "travel")


@pytest.mark.parametrize(
    ("cadence", "expected"),
    [
        ("36h", "Fri 12 00:00"),
        ("2 weeks", "Wed 24 12:00"),
        ("30 3 * * *", "Thu 11 03:30"),
        ("0 12 * * *", "Thu 11 12:00"),
        ("0 3 * * 0", "Sun 14 03:00"),
        ("0 3 * * 7", "Sun 14 03:00"),
        ("0 3 * * sun-thu", "Thu 11 03:00"),
        ("0 3 * * 5-7", "Fri 12 03:00"),
        ("0 3 20 * mon", "Mon 15 03:00"),
    ],
)
def test_the_next_time_follows_cron_in_riyadh(cadence, expected):
    assert f"{next_time(cadence, WEDNESDAY).astimezone(RIYADH):%a %d %H:%M}" == expected
