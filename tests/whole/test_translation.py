import re
import shutil
from html.parser import HTMLParser

import pytest
from django.conf import settings
from django.template.base import Lexer, TokenType

from tests.whole.portal import Portal

SPOKEN_ATTRIBUTES = {"alt", "aria-label", "aria-roledescription", "placeholder", "title"}
MARKED = re.compile(r"{% (blocktranslate|comment)\b.*?{% end\1 %}", re.DOTALL)
CLASS_NAMES = re.compile(r"{% block (coltype|\w*class) %}.*?{% endblock %}")
WORD = re.compile(r"[^\W\d]{2,}")
# Abbreviations, examples of what has to be typed in English, and attributes that fill a block.
SAME_IN_ANY_LANGUAGE = re.compile(r'\b[A-Z]+\b|mAP|^ochre$|^If area is .*|^aria-\w+=".*')
ARABIC = """
msgid ""
msgstr "Content-Type: text/plain; charset=UTF-8\\n"

msgid "The collection"
msgstr "المجموعة"

msgid "the file is empty"
msgstr "الملف فارغ"
"""


SHOW_A_PAGE_AND_A_REFUSAL = """
from pathlib import Path
from django.test import Client
from gallery.imaging import UnreadablePicture, formats

print(Client().get("/", SERVER_NAME="localhost").text)
try:
    formats.identify(Path("empty.png"))
except UnreadablePicture as reason:
    print(reason)
"""


class Wording(HTMLParser):
    """Collects what a page shows or speaks, apart from code and the names of keys."""

    def __init__(self):
        super().__init__()
        self.texts, self.is_code = [], False

    def handle_starttag(self, tag, attributes):
        self.is_code = tag in ("code", "kbd", "script", "style")
        spoken = SPOKEN_ATTRIBUTES | ({"value"} if ("type", "submit") in attributes else set())
        self.texts += [value for name, value in attributes if name in spoken and value]

    def handle_endtag(self, tag):
        self.is_code = False

    def handle_data(self, text):
        if not self.is_code:
            self.texts.append(text.strip())


def bare_text(template):
    template = CLASS_NAMES.sub("", MARKED.sub("", template))
    wording = Wording()
    wording.feed(" ".join(t.contents for t in Lexer(template).tokenize() if t.token_type is TokenType.TEXT))
    wording.close()
    return [text for text in wording.texts if WORD.search(SAME_IN_ANY_LANGUAGE.sub("", text))]


def test_bare_text_is_told_from_marked_text():
    marked = '<a title="{% translate "Up" %}">{% blocktranslate %}Go {{ far }}{% endblocktranslate %}</a>'
    bare = '<img alt="A mill"><input type="submit" value="Save"><kbd>Esc</kbd> closes'
    assert bare_text(marked + bare) == ["A mill", "Save", "closes"]


def test_no_template_has_bare_text():
    templates = [
        path for kind in ("html", "svg") for path in (settings.ASSETS / "templates").rglob(f"*.{kind}")
    ]
    assert templates
    bare = [f"{path}: {text}" for path in templates for text in bare_text(path.read_text())]
    assert not bare, "\n".join(bare)


@pytest.mark.skipif(not shutil.which("msgfmt"), reason="TRANSLATION NOT TRIED: install GNU gettext.")
def test_a_translation_in_the_home_reaches_pages_and_the_readers_of_files(tmp_path):
    portal = Portal(tmp_path / "home", LANGUAGE="ar")
    (folder := portal.home / "locale/ar/LC_MESSAGES").mkdir(parents=True)
    (folder / "django.po").write_text(ARABIC)
    portal.run("compilemessages", "--locale", "ar", cwd=tmp_path)
    (tmp_path / "empty.png").touch()
    output = portal.run("shell", "--command", SHOW_A_PAGE_AND_A_REFUSAL, cwd=tmp_path)
    assert '<html lang="ar" dir="rtl">' in output
    assert "<title>المجموعة" in output
    assert "الملف فارغ" in output
