from datetime import timedelta

import pytest

from monitor.alerts.outbox import send_alerts
from monitor.pipeline.reviewing import Decision, review_regression
from monitor.settings.alerts import AlertOptions
from tests.support.mail import body
from tests.support.outcomes import IMPLIED_CONSENT
from tests.support.policies import SECTIONS, policy_html
from tests.support.watching import WatchedSite

ENGLISH_READER = {"email": "all@example.org", "language": "en"}


def tell(store, smtp, *recipients):
    store.settings.alerts = AlertOptions(smtp=smtp, recipients=list(recipients or [ENGLISH_READER]))


def regress(store, host="shop.example.sa", section="rights", **entry):
    site = WatchedSite(store, f"https://{host}", **entry)
    return site.see(policy_html(), *[policy_html(section)] * 2, after=timedelta(minutes=1))


@pytest.mark.parametrize(
    ("language", "citation", "direction"),
    [("en", "PDPL Article 4", "ltr"), ("ar", "المادة\xa04\xa0من\xa0النظام", "rtl")],
)
def test_an_alert_names_the_site_the_loss_the_quote_the_article_and_both_scores(
    any_store, mail_server, language, citation, direction
):
    tell(any_store, mail_server.settings, {"email": "a@example.org", "language": language})
    site = regress(any_store, name="متجر المثال")
    assert (send_alerts(any_store).sent, send_alerts(any_store).sent) == (1, 0)
    (message,) = mail_server.messages
    assert "متجر المثال" in message["Subject"]
    scores = [str(version["score"]) for version in site.versions]
    for text in (body(message), body(message, "html")):
        assert all(part in text for part in [site.url, citation, SECTIONS["rights"][1], *scores])
    assert f'dir="{direction}"' in body(message, "html")


def test_the_scores_have_every_concern_beside_them(store, mail_server):
    tell(store, mail_server.settings)
    pages = [
        policy_html(*without, extra=IMPLIED_CONSENT) for without in ([], ["rights"], ["rights"])
    ]
    WatchedSite(store).see(*pages, after=timedelta(minutes=1))
    send_alerts(store)
    assert ". Concerns: Use is taken as consent" in body(mail_server.messages[0])


def test_each_recipient_gets_one_email_of_their_own_sectors(store, mail_server):
    banker = {"email": "banks@example.org", "sectors": ["finance"]}
    teacher = {"email": "schools@example.org", "sectors": ["education"]}
    tell(store, mail_server.settings, ENGLISH_READER, banker, teacher, "ALL@example.org")
    regress(store, "bank.example.sa", sector="finance")
    regress(store, "clinic.example.sa", sector="health")
    send_alerts(store)
    told = [(m["To"], "bank." in body(m), "clinic." in body(m)) for m in mail_server.messages]
    assert sorted(told) == [("all@example.org", True, True), ("banks@example.org", True, False)]


def test_a_digest_waits_for_sunday_and_leaves_out_what_was_dismissed(store, mail_server):
    tell(store, mail_server.settings, ENGLISH_READER | {"digest": True})
    regress(store, "first.example.sa")
    mistaken = regress(store, "second.example.sa", "breach")
    assert send_alerts(store).sent == 0
    for key in mistaken.alerts[0]:
        review_regression(
            store, mistaken.id, key, mistaken.changes(key)[0].at, Decision("r", False)
        )
    store.clock.time += timedelta(days=4)
    send_alerts(store)
    (message,) = mail_server.messages
    assert ("first." in body(message), "second." in body(message)) == (True, False)


def test_a_name_stays_text_in_headers_and_html(store, mail_server):
    tell(store, mail_server.settings)
    regress(store, name="<b>shop</b> {0}\r\nBcc: other@example.org")
    send_alerts(store)
    (message,) = mail_server.messages
    assert message["Bcc"] is None
    assert "&lt;b&gt;shop&lt;/b&gt; {0}" in body(message, "html")
    assert "<b>" not in body(message, "html")
