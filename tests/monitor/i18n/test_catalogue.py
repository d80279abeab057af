import ast
import pickle

import pytest

from documents.errors import InputError, Unreadable
from documents.messages import CATALOGUE, Message, translated
from monitor.i18n.catalogue import faults, update
from monitor.i18n.extraction import ROOT, Marked, marked_messages

# Their errors reach only the command line, which is in English.
ENGLISH_ONLY = ("cli", "operations", "pipeline/workers", "settings", "store.py", "web/server.py")


def test_every_message_has_its_arabic_and_every_entry_is_used():
    assert list(faults(marked_messages())) == [], "run `python -m monitor.i18n.catalogue`"


def test_an_error_that_the_dashboard_may_show_is_a_message():
    unmarked = [
        f"{file}:{call.lineno}"
        for file in (ROOT / "monitor").rglob("*.py")
        if not file.relative_to(ROOT / "monitor").as_posix().startswith(ENGLISH_ONLY)
        for call in ast.walk(ast.parse(file.read_text("utf-8")))
        if isinstance(call, ast.Call) and getattr(call.func, "id", "") == "InputError"
        if isinstance(call.args[0], ast.Constant | ast.JoinedStr)
    ]
    assert unmarked == []


def test_messages_are_found_in_code_and_templates(tmp_path):
    (tmp_path / "monitor/web/templates").mkdir(parents=True)
    code = """f"{view.say('A')}"; Message("B", context="c").say("en"); say(name)"""
    (tmp_path / "monitor/web/page.py").write_text(code)
    (tmp_path / "monitor/web/templates/page.html").write_text('{{ say("D", plural="Ds", n=1) }}')
    expected = [Marked("A"), Marked("B", "c"), Marked("D", "", "Ds")]
    assert marked_messages(tmp_path) == {marked: {"monitor/web"} for marked in expected}


@pytest.mark.parametrize(
    ("entry", "fault"),
    [
        ("", "not in the catalogue"),
        ('msgid "Page {n}"\nmsgstr ""', "not translated"),
        ('#, fuzzy\nmsgid "Page {n}"\nmsgstr "صفحة {n}"', "not translated"),
        ('msgid "Page {n}"\nmsgstr "صفحة"', "other {names}"),
        ('msgid "Page {n}"\nmsgstr "صفحة {m}"', "other {names}"),
        ('msgid "Page {n}"\nmsgstr "صفحة {n"', "other {names}"),
        ('msgid "Page {n}"\nmsgstr "صفحة {n}"\n\nmsgid "Old"\nmsgstr "قديم"', "no longer used"),
    ],
)
def test_a_fault_in_the_catalogue_is_named(tmp_path, entry, fault):
    (file := tmp_path / "ar.po").write_text(entry, "utf-8")
    assert [said.partition(":")[0] for said in faults({Marked("Page {n}"): set()}, file)] == [fault]


def test_updating_keeps_the_arabic_even_of_a_file_saved_on_windows(tmp_path):
    (file := tmp_path / "ar.po").write_text(
        CATALOGUE.read_text("utf-8"), "utf-8-sig", newline="\r\n"
    )
    used = {Marked("Open", "case"): {"a"}, Marked("{n} cat", "", "{n} cats"): {"b"}}
    update(used, file)
    assert list(faults(used, file)) == ["not translated: '{n} cat'"]
    assert "msgstr[5]" in file.read_text("utf-8")


@pytest.mark.parametrize(
    ("n", "english", "arabic"),
    [
        (1, "1 minute.", "دقيقة واحدة."),
        (2, "2 minutes.", "دقيقتين."),
        (5, "5 minutes.", "5 دقائق."),
        (15, "15 minutes.", "15 دقيقة."),
        (103, "103 minutes.", "103 دقائق."),
    ],
)
def test_a_counted_noun_takes_its_form(n, english, arabic):
    one = "Too many attempts. Try again in {n} minute."
    message = Message(one, plural=one.replace("minute", "minutes"), n=n)
    assert message.endswith(english)
    assert message.say("ar").endswith(arabic)


def test_a_context_chooses_among_translations():
    said = [Message("Open", context=context).say("ar") for context in ("case", "regression")]
    assert said == ["مفتوحة", "قائم"]


def test_an_error_keeps_its_values_as_text_even_across_processes():
    cause = Unreadable("damaged_file", "{x}").message
    error = InputError(Message("{file} was not imported: {cause}", file="{a}.pdf", cause=cause))
    error = pickle.loads(pickle.dumps(error))
    assert str(error) == "{a}.pdf was not imported: The file is damaged ({x})"
    assert translated(error.message, "ar") == "لم يُستورد {a}.pdf: الملف تالف"
