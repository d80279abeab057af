"""The sections that say how far the figures can be trusted."""

from collections.abc import Iterator

from classifier.catalogue import CATEGORIES
from documents.bilingual import Bilingual
from monitor.i18n.formatter import Formatter
from monitor.regulator.reports.figures import Figures
from monitor.rendering.printouts import Block, Bullets, Grid, Heading, Text

STANDINGS = {
    "assessed": Bilingual("Assessed", "مقيَّم"),
    "not_arabic": Bilingual("Not in Arabic", "بغير العربية"),
    "no_policy": Bilingual("No policy found", "لم يُعثر على سياسة"),
    "unread": Bilingual("Could not be read", "تعذّرت قراءته"),
    "not_observed": Bilingual("Not yet observed", "لم يُرصد بعد"),
}
_ORIGINS = {
    "all": Bilingual(
        "The figures use Marsad's own visits and any copies imported from web archives or files.",
        "تستند الأرقام إلى زيارات مرصد وإلى ما استُورد من نسخ من أرشيفات الويب أو من ملفات.",
    ),
    "live": Bilingual(
        "The figures use only Marsad's own visits.", "تستند الأرقام إلى زيارات مرصد فقط."
    ),
    "imported": Bilingual(
        "The figures use only copies imported from web archives or files.",
        "تستند الأرقام إلى النسخ المستوردة من أرشيفات الويب أو من ملفات فقط.",
    ),
}


def coverage(say: Formatter, figures: Figures) -> Iterator[Block]:
    yield Heading(say("Coverage", "التغطية"))
    yield Text(
        say(
            "How each listed site stood on {day}. Shares in this report are of the assessed. A "
            "site counts as it was last read, for up to {days} days; one that could not be read is "
            "never counted as having no policy.",
            "حالة كل موقع مدرج في {day}. النسب في هذا التقرير محسوبة من المواقع المقيَّمة. يُحسب "
            "الموقع بآخر قراءة له ما لم تمضِ عليها {days} يومًا، ولا يُعدّ الموقع الذي تعذّرت قراءته "
            "بلا سياسة.",
            day=say.day(figures["period"]["end"]),
            days=figures["unread_after_days"],
        ),
        "lead_in",
    )
    headers = [say("Sector", "القطاع"), say("Listed", "مدرج")]
    rows = [
        [say.sector(point["sector"]), *(say.number(point[key]) for key in ("sites", *STANDINGS))]
        for point in (*figures["sectors"], figures["overall"])
    ]
    titles = (title.say(say.language) for title in STANDINGS.values())
    yield Grid([*headers, *titles], rows, (4, 2, 2, 2, 2, 2, 2), bool(figures["sectors"]))


def method(say: Formatter, figures: Figures) -> Iterator[Block]:
    weights = say(", ", "، ").join(
        f"{item.title(say.language)} {say.settings.weights[key]:g}"
        for key, item in CATEGORIES.items()
    )
    yield Heading(say("Method", "المنهجية"))
    yield Bullets(
        [
            say(
                "Marsad finds each site's privacy policy, and keeps every wording that it sees. ",
                "يبحث مرصد عن سياسة الخصوصية في كل موقع، ويحفظ كل صياغة يراها. ",
            )
            + _ORIGINS[figures["origin"]].say(say.language),
            say(
                "A model ({model}) reads the Arabic text sentence by sentence for nine topics and "
                "23 disclosures. Where a reviewer has decided a finding, that decision counts. A "
                "policy in another language is not assessed, and that is no failing.",
                "يقرأ نموذج آلي ({model}) النص العربي جملة جملة بحثًا عن تسعة محاور و23 إفصاحًا، "
                "ويُؤخذ بقرار المراجع حيث وُجد. ولا تُقيَّم السياسة المكتوبة بغير العربية، ولا يُعدّ ذلك "
                "قصورًا.",
                model=say.ltr(figures["model"]),
            ),
            _accuracy(say, figures["audit"]),
            say(
                "The score is the weight of the topics found, as a percentage of the weight of "
                "all. The weights are: {weights}.",
                "الدرجة هي وزن المحاور الموجودة نسبةً مئوية من وزن المحاور كلها. والأوزان: "
                "{weights}.",
                weights=weights,
            ),
            say(
                "The sites are a chosen list, not a random sample. The 95% intervals show how much "
                "a figure could owe to the number of sites; they do not cover the model's errors.",
                "المواقع قائمة مختارة وليست عينة عشوائية. تبيّن فترات الثقة، وهي بمستوى {level}، "
                "أثر عدد المواقع في الرقم، ولا تشمل أخطاء النموذج.",
                level=say.percent(0.95),
            ),
            say(
                "A change is dated by when it was first seen, and may be older. Dates are "
                "Riyadh's.",
                "يؤرَّخ التغيير بأول رصد له، وقد يكون أقدم من ذلك. التواريخ بتوقيت الرياض.",
            ),
        ]
    )


def _accuracy(say: Formatter, audit: Figures | None) -> str:
    if not audit:
        return say(
            "The model can be wrong. No blind audit of it on these sites has been completed.",
            "قد يخطئ النموذج، ولم يكتمل تدقيق معمّى له على هذه المواقع.",
        )
    said = say(
        "In a blind audit of findings drawn at random from all sectors ({items}), reviewers "
        "disagreed with the model on {rate} (95% interval {interval}).",
        "في تدقيق معمّى لنتائج سُحبت عشوائيًا من كل القطاعات، وعددها {items}، خالف المراجعون النموذج "
        "في {rate} منها، وفترة الثقة {interval}.",
        items=say.number(audit["items"]),
        rate=say.percent(audit["error_rate"]),
        interval=say.interval(audit["interval"]),
    )
    if audit["kappa"] is None:
        return said
    kappa = say.ltr(f"κ = {audit['kappa']:.2f}")
    return said + say(
        " Between reviewers, {kappa}.", " والاتفاق بين المراجعين {kappa}.", kappa=kappa
    )
