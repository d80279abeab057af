"""The names of the months, as policies spell them."""

from functools import cache

from babel.dates import get_month_names

from documents.arabic.folding import fold

# Between them these have the Gulf's, the Levant's and the Maghreb's names for the months.
_LOCALES = ("ar", "ar_SY", "ar_MA", "ar_TN", "en", "it")
_OTHER_SPELLINGS = {"يونيه": 6, "يوليه": 7, "sept": 9}
_HIJRI = (
    "محرم|المحرم|muharram",
    "صفر|safar",
    "ربيع الاول|ربيع اول",
    "ربيع الثاني|ربيع الاخر|ربيع ثاني|ربيع اخر",
    "جمادي الاولي|جمادي الاول|جماد الاول|جماد اول",
    "جمادي الاخره|جمادي الثانيه|جمادي الاخر|جمادي الثاني|جماد الثاني|جماد ثاني|جماد الاخر",
    "رجب|rajab",
    "شعبان|shaban",
    "رمضان|ramadan",
    "شوال|shawwal",
    "ذو القعده|ذي القعده|ذوالقعده",
    "ذو الحجه|ذي الحجه|ذوالحجه",
)


@cache
def months() -> dict[str, int]:
    """The folded name of each Gregorian and Hijri month, with its number."""
    tables = [get_month_names(locale=locale) for locale in _LOCALES]
    tables.append(get_month_names("abbreviated", locale="en"))
    gregorian = {fold(name): number for table in tables for number, name in table.items()}
    hijri = {name: n for n, names in enumerate(_HIJRI, 1) for name in names.split("|")}
    return gregorian | _OTHER_SPELLINGS | hijri
