import pytest

from classifier.findings import Assessment
from classifier.practices import practices_of
from classifier.vagueness import data_clauses
from documents.document import Block, Document


@pytest.mark.parametrize(
    ("text", "named", "denied"),
    [
        ("نجمع الاسم ورقم الهوية الوطنية وبيانات البطاقة.", "national_id payment", ""),
        ("نجمع اسمك ومستوى السكر وعدد الخطوات.", "health", ""),
        ("نحفظ رقم المستند الذي يثبت شخصيتك، وما وُصف لك من دواء.", "national_id health", ""),
        ("نعرف البطاقة التي تدفع بها، ونقيس عدد النقرات.", "payment analytics", ""),
        ("نتحقق من هويتك ومن صحة البيانات، ونجمع رقم السجل التجاري.", "", ""),
        ("لا نجمع رقم الهوية، أو البيانات الصحية.", "", "national_id health"),
        ("لا نطلب رقم الهوية إلا عند فتح الحساب.", "national_id", ""),
        ("لا نخزن بيانات بطاقتك الائتمانية.", "payment", ""),
        ("لا يقوم الموقع بجمع أي بيانات شخصية عن زواره.", "", "any_data"),
        ("لا نجمع أي بيانات شخصية ولا نستخدم ملفات تعريف الارتباط.", "", "any_data ad analytics"),
        ("لا نجمع بيانات شخصية من الأطفال.", "", ""),
        ("لا نجمع أي بيانات شخصية. نجمع اسمك ورقم جوالك عند التسجيل.", "", ""),
        ("نستخدم Google Analytics، ولا نستخدم ملفات ارتباط إعلانية.", "analytics", "ad"),
        ("لا نستخدم أدوات تتبع، لكننا نجمع إحصاءات عن الزيارات.", "analytics", "ad analytics"),
        ("نستخدم ملفات تعريف الارتباط وتقنيات التتبع المشابهة.", "ad analytics", ""),
        ("نستخدم ملفات تعريف الارتباط الضرورية لتسجيل الدخول.", "", ""),
        ("يضع شركاؤنا ملفات ارتباط لعرض إعلانات تناسبك.", "ad analytics", ""),
        ("قد نرسل إليك رسائل إعلانية، ولا نبيع بياناتك للمعلنين.", "", ""),
    ],
)
def test_what_a_policy_names_and_denies(text, named, denied):
    document = Document((Block(text),))
    said = practices_of(document, Assessment("", {}, data_clauses=data_clauses(document)))
    assert (said.named, set(said.denials)) == (set(named.split()), set(denied.split()))
