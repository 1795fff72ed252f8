import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from gallery.catalogue.licences import LICENCE_KINDS, RIGHTS_STATEMENTS, licence, named_by, statement_in

CC = "http://creativecommons.org"
WRITTEN = {
    ("CC BY-SA 4.0", f"{CC}/licenses/by-sa/4.0/"): [
        "https://creativecommons.org/licenses/by-sa/4.0/deed.pt_BR",
        "creativecommons.org/licenses/by-sa/4.0/legalcode.en",
        "https://creativecommons.org/licenses/by-sa/4.0/?ref=chooser-v1",
        "cc-by-sa-4.0",
        "CC BY–SA 4.0 Deed",
        "© Town Museum, CC BY-SA 4.0.",
        "Photo: Ann Berg / Town Museum (CC BY-SA 4.0)",
        "Attribution-ShareAlike 4.0 International (CC BY-SA 4.0)",
        "This work is licensed under a Creative Commons Attribution-ShareAlike 4.0 International License.",
        "In Copyright\nCC BY-SA\nhttp://creativecommons.org/licenses/by-sa/4.0",
    ],
    ("CC BY-NC-ND 3.0 NL", f"{CC}/licenses/by-nc-nd/3.0/nl/"): ["CC BY-NC-ND 3.0 NL"],
    ("CC BY-NC", None): ["CC BY-NC", "Creative Commons Attribution-NonCommercial"],
    ("CC0 1.0", f"{CC}/publicdomain/zero/1.0/"): [
        "cc0",
        "CC-0",
        "CC0 Public Domain Dedication",
        "Public domain (CC0)",
    ],
    ("Public Domain Mark 1.0", f"{CC}/publicdomain/mark/1.0/"): [
        "Public Domain Mark",
        "Public Domain\nhttps://creativecommons.org/publicdomain/mark/1.0/",
    ],
    ("Public domain", None): ["PUBLIC DOMAIN", "In Public Domain. For more information, please write."],
    ("In Copyright", "http://rightsstatements.org/vocab/InC/1.0/"): [
        "In copyright. Not for reuse.",
        "https://rightsstatements.org/page/InC/1.0/?language=en",
    ],
}


@pytest.mark.parametrize("expected", WRITTEN)
def test_a_statement_is_known_however_it_is_written(expected):
    found = {text: (one := statement_in(text)) and (one.label, one.uri) for text in WRITTEN[expected]}
    assert found == dict.fromkeys(found, expected)


def test_nothing_is_guessed():
    texts = [
        *("", "© Ann Berg", "Creative Commons", "Acme, Inc.", "CC BY 5.0", "CC BY 4.0 NL", "CC BY-SA-ND 4.0"),
        *("Not in the public domain", "Public domain?", "Public domain (United States)", "Metadata: CC0"),
        *("CC BY 4.0, non-commercial use only", "CC BY 4.0; CC BY-NC 4.0", "CC0; all rights reserved"),
        *("CC BY, NC", "CC BY (NC-ND)", "Text: CC0\nImage: © Ann Berg", "In Copyright\nPublic domain"),
        f"CC BY-NC 4.0\n{CC}/licenses/by/4.0/",
        f"https://example.org/?from={CC}/licenses/by/4.0/",
    ]
    assert [text for text in texts if statement_in(text)] == []


STATEMENTS = st.sampled_from(list(RIGHTS_STATEMENTS.values())) | st.builds(
    licence,
    st.sampled_from(LICENCE_KINDS),
    st.sampled_from(["1.0", "2.5", "3.0"]),
    st.sampled_from([None, "de"]),
)


@settings(derandomize=True, deadline=None)
@given(STATEMENTS, st.sampled_from([str, str.upper, str.lower, " {}\r\n".format]))
def test_name_and_address_both_lead_back_to_the_statement(statement, written):
    for text in (statement.label, statement.uri):
        assert statement_in(written(text)) == named_by(text) == statement
