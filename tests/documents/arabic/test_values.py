from datetime import date

import pytest

from documents.arabic.numerals import numerals
from documents.arabic.periods import periods
from documents.arabic.places import places
from documents.dates import find_dates


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("أربعمائة", [400]),
        ("أَرْبَعِمِئَةِ", [400]),
        ("أربع مئة وخمسون", [450]),
        ("ثلاثة وستين", [63]),
        ("ثلاثة و ستون", [63]),
        ("اثنتي عشرة", [12]),
        ("أحد عشر", [11]),
        ("إحدى وعشرين", [21]),
        ("مائة وثمانين", [180]),
        ("ثلاثمائة وخمسة وستين", [365]),
        ("ألف وثمانمائة وخمسة وعشرون", [1825]),
        ("خمسة وعشرون ألفاً ومائتان", [25_200]),
        ("ثلاثة آلاف", [3000]),
        ("٣ ملايين", [3_000_000]),
        ("1,095 و٢٫٥", [1095, 2.5]),
        ("بين ثلاثين وستين", [30, 60]),
        ("ثلاثة وخمسة", [3, 5]),
        ("لست سنوات", [6]),
        ("لست أحد العملاء يوم الاثنين", []),
        ("9" * 5000, []),
    ],
    ids=lambda value: str(value)[:30],
)
def test_numbers_are_read_in_words_and_digits(text, values):
    assert [found.value for found in numerals(text)] == values


@pytest.mark.parametrize(
    ("text", "days", "said"),
    [
        ("نحتفظ بها أربعمائة يوم ثم نتلفها", 400, "أربعمائة يوم"),
        ("نحتفظ بها سنة ونصف.", 547.5, "سنة ونصف"),
        ("نحتفظ بها سنتين ونصف", 912.5, "سنتين ونصف"),
        ("نبلغك خلال 72 ساعة", 3, "72 ساعة"),
        ("خلال خمسة أيام عمل من الطلب", 5, "خمسة أيام عمل"),
        ("خلال يومي عمل", 2, "يومي عمل"),
        ("تبقى لعامين", 730, "لعامين"),
        ("لمدة ثلاثين (٣٠) يومًا", 30, "ثلاثين (٣٠) يومًا"),
        ("لمدة 10 (عشر) سنوات", 3650, "10 (عشر) سنوات"),
        ("لمدة سنة وستة أشهر", 545, "سنة وستة أشهر"),
        ("لمدة أربعة وعشرين شهراً", 730, "أربعة وعشرين شهراً"),
        ("لمدة عام", 365, "عام"),
        ("لمدة لا تزيد على شهر", 30, "شهر"),
        ("لنصف سنة", 182.5, "لنصف سنة"),
        ("من 3 إلى 5 سنوات", 1825, "5 سنوات"),
        ("الفواتير | سنة | النظام", 365, "سنة"),
        ("نحتفظ ببيانات الأطفال مدة 15 سنة", 5475, "15 سنة"),
        ("لفترة 90يوم", 90, "90يوم"),
    ],
)
def test_a_period_has_its_days_and_its_span(text, days, said):
    [found] = periods(text)
    assert (found.days, text[found.start : found.end]) == (pytest.approx(days), said)
    assert found.working == ("عمل" in said)


@pytest.mark.parametrize(
    "text",
    [
        "لا نجمع بيانات من هم دون 18 سنة",
        "الأطفال الذين تقل أعمارهم عن ثلاثة عشر عاماً",
        "يجب أن تكون قد بلغت 18 عامًا",
        "من أتم 7 سنوات من العمر",
        "صدر خلال عام 2024 وعدل سنة 1445",
        "رقم 19 لسنة 1443",
        "بشكل عام، نحمي بياناتك",
        "خلال شهر رمضان أو بعد يوم الأحد",
        "الدعم متاح على مدار 24 ساعة",
        "من أشهر المتاجر",
        "بيانات دقيقة، وكاملة",
    ],
)
def test_ages_dates_and_ordinary_words_are_no_periods(text):
    assert periods(text) == []


def test_a_frequency_is_told_from_a_duration():
    found = periods("نراجعها كل ستة أشهر ونحتفظ بها خمس سنوات")
    assert [(period.days, period.recurs) for period in found] == [(180, True), (1825, False)]


@pytest.mark.parametrize(
    ("text", "codes"),
    [
        ("نخزنها في إيطاليا", "IT"),
        ("خوادمنا بالرياض وجدة", "SA SA"),
        ("داخل المملكة العربية السعودية", "SA"),
        ("ننقلها للمملكة المتحدة والاتحاد الأوروبي", "GB EU"),
        ("في مملكة البحرين أو قطر", "BH QA"),
        ("بفرانكفورت، ألمانيا", "DE DE"),
        ("إلى دول مجلس التعاون الخليجي", "GCC"),
        ("في جنوب أفريقيا وكوريا الجنوبية", "ZA KR"),
        ("لدى AWS في Ireland", "IE"),
        ("في مالي", "ML"),
        ("تقرير مالي عن بنين وبنات وجده بعد صلاة المغرب", ""),
        ("مسقط رأسك، وقطر الدائرة، دون حائل، حول العالم", ""),
    ],
)
def test_places_have_their_countrys_code(text, codes):
    assert [place.code for place in places(text)] == codes.split()


def test_a_place_has_its_span():
    text = "نُخزِّنها في الولايات المتحدة الأمريكية."
    [place] = places(text)
    assert (text[place.start : place.end], place.is_abroad) == ("الولايات المتحدة الأمريكية", True)


@pytest.mark.parametrize(
    ("text", "first_day"),
    [
        ("آخر تحديث: يوليو 2026", date(2026, 7, 1)),
        ("آخر تحديث: تموز/يوليو ٢٠٢٦", date(2026, 7, 1)),
        ("حُدثت بيوليو 2026", date(2026, 7, 1)),
        ("جويلية 2026", date(2026, 7, 1)),
        ("2026 يوليو", date(2026, 7, 1)),
        ("آخر تحديث 07/2026", date(2026, 7, 1)),
        ("رمضان 1446هـ", date(2025, 3, 1)),
    ],
)
def test_a_month_and_year_are_a_date(text, first_day):
    [found] = find_dates(text)
    assert (found.date, found.has_day) == (first_day, False)


def test_a_decrees_number_is_no_date():
    assert find_dates("القرار رقم 12/2019 والتعميم 5/2020") == []
