"""Learning the linear model of the words that edits remove and add."""

from collections import Counter
from collections.abc import Sequence

from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from classifier.changes.questions import WORSE
from classifier.changes.word_model import WordModel, features
from classifier.training.lessons import Lesson

_LEAST_USES = 4
_REGULARISATION = 1.0
_SLIGHT = 0.02  # smaller weights are not kept


def fit_words(lessons: Sequence[Lesson]) -> WordModel:
    rows = [features(lesson.question) for lesson in lessons]
    uses = Counter(name for row in rows for name in row)
    names = DictVectorizer()
    matrix = names.fit_transform(
        {n: v for n, v in row.items() if uses[n] >= _LEAST_USES} for row in rows
    )
    line = LogisticRegression(C=_REGULARISATION, max_iter=200)
    line.fit(matrix, [one.answers[WORSE] for one in lessons], [one.weight for one in lessons])
    weights = zip(names.feature_names_, line.coef_[0].tolist(), strict=True)
    return WordModel({n: w for n, w in weights if abs(w) >= _SLIGHT}, float(line.intercept_[0]))
