"""A small list with one site in each standing, watched from before the law took effect."""

from datetime import UTC, datetime, timedelta
from types import SimpleNamespace

from tests.support.policies import ENGLISH, policy_html
from tests.support.watching import DOWN, NO_POLICY, WatchedSite

HOSTILE = '=HYPERLINK("http://x")<script>alert(1)</script>&"\x07'
MARKUP = "<img src=x onerror=alert(1)>"
VAGUE = "قد نجمع معلومات عنك مثل سجلك الطبي وغيرها من البيانات."
FULL, NO_BREACH = policy_html(), policy_html("breach")
HOSTILE_POLICY = policy_html(
    extra=f"{VAGUE} تواصل مع [اسم المتجر] عبر الهيئة السُّعودية للبيانات.",
    breach=("التسرب", f"إذا وقع تسرب لبياناتك الشخصية فسنشعرك {MARKUP} ونبلغ الجهة المختصة."),
)
SELLS = "قد نبيع بياناتك الشخصية أو نشاركها مع شركات الإعلان."
SELLING = policy_html("breach", sharing=("مشاركة البيانات", SELLS))
WITH_THE_LAW = policy_html(extra="نلتزم بنظام حماية البيانات الشخصية في المملكة العربية السعودية.")
AT_ONCE = timedelta()


def watch_sites(store):
    """Checked every 60 days from 2023-08-01. The bank drops its breach clause on 2024-03-28."""

    def listed(host, name, sector, **more):
        return WatchedSite(store, f"https://{host}.example.sa", name=name, sector=sector, **more)

    store.clock.time = datetime(2023, 8, 1, 9, tzinfo=UTC)
    sites = SimpleNamespace(
        bank=listed("bank", "مصرف الأمل", "finance", tags={"region": "Riyadh, Asir"}),
        clinic=listed("clinic", "عيادة النور", "health", organisation="النور"),
        late=listed("late", "صيدلية النور", "health", organisation="النور"),
        hostile=listed("hostile", HOSTILE, "ecommerce"),
        english=listed("english", "English Shop", "ecommerce"),
        bare=listed("bare", "متجر بلا سياسة", "ecommerce"),
        down=listed("down", "موقع متوقف", "news"),
        new=listed("new", "موقع جديد", "news"),
    )
    for step in range(8):
        sites.bank.see(FULL if step < 4 else NO_BREACH, after=timedelta(days=60 * bool(step)))
        sites.clinic.see(NO_BREACH if step < 2 else FULL, after=AT_ONCE)
        sites.hostile.see(
            HOSTILE_POLICY if step < 6 else policy_html("breach", extra=VAGUE), after=AT_ONCE
        )
        sites.english.see(ENGLISH, after=AT_ONCE)
        sites.bare.see(NO_POLICY, after=AT_ONCE)
        sites.down.see(FULL if step < 2 else DOWN, after=AT_ONCE)
        if step >= 5:
            sites.late.see(FULL, after=AT_ONCE)
    store.clock.time += timedelta(days=1)  # 2024-09-25
    return sites
