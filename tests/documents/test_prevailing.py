from documents.prevailing import english_prevails

SAYS_SO = [
    "في حال وجود تعارض بين النسختين العربية والإنجليزية، تسود النسخة الإنجليزية.",
    "عند الاختلاف بين النص العربي والنص الإنجليزي يكون النص الإنجليزي هو المعتمد.",
    "هذه ترجمة للتيسير، والعبرة بالنص الإنجليزي.",
    "وفي حال التعارض فإن النسخة الإنجليزية هي التي تسود على النسخة العربية.",
    "تكون الأولوية للنسخة الإنكليزية عند أي تناقض.",
    "النسخة المعتمدة هي النسخة الإنجليزية.",
    "If the Arabic and English versions conflict, the English version shall prevail.",
    "The English text takes precedence over the Arabic translation.",
]
DOES_NOT = [
    "في حال وجود تعارض بين النسختين العربية والإنجليزية، تسود النسخة العربية.",
    "النص العربي هو المعتمد، والنص الإنجليزي للتيسير.",
    "النسخة العربية تسود على النسخة الإنجليزية.",
    "لا يعتد بالنص الإنجليزي عند الاختلاف.",
    "تتوفر نسخة من هذه السياسة باللغة الإنجليزية.",
    "تقدم الشركة هذا النص باللغة الإنجليزية أيضًا.",
    "If the Arabic and English versions conflict, the Arabic version shall prevail.",
    "The English version is a translation and is not binding.",
]


def test_only_a_clause_that_favours_the_english_is_quoted():
    quoted = [english_prevails(f"اللغة\nمرحبًا بك. {each}") for each in SAYS_SO + DOES_NOT]
    assert quoted == SAYS_SO + [None] * len(DOES_NOT)
