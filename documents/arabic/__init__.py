"""What Marsad knows of the Arabic language: its spellings, affixes, numbers, periods and places."""

from documents.arabic.folding import arabic_letters, fold, has_arabic, without_marks, words

__all__ = ["arabic_letters", "fold", "has_arabic", "without_marks", "words"]
