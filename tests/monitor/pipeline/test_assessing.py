from tests.support.policies import policy_html
from tests.support.watching import WatchedSite


def test_a_loss_alerts_when_an_import_began_the_version_in_another_spelling(store):
    site = WatchedSite(store)
    site.backfill(policy_html().replace("أ", "ا"), store.clock.now())
    site.see(policy_html(), *[policy_html("breach")] * 2)
    assert len(site.versions) == 2
    assert ["breach" in keys for keys in site.alerts] == [True]
