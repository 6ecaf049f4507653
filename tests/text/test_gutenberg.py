import textwrap

import pytest

from auctor.text.preparation import Preparation

BOOK = "Chapter I\n\nJohannes Gutenberg was born in Mainz.\n\n* * *\n\nHe printed."
HEADER = "The Project Gutenberg eBook of Printing\n\nThis eBook is for the use of anyone.\n\n"
START = "*** START OF THE PROJECT GUTENBERG EBOOK PRINTING ***\n\n"
END = "\n\n*** END OF THE PROJECT GUTENBERG EBOOK PRINTING ***\n\n" + "Terms of use follow here. " * 700
FORMS = [
    HEADER + START + BOOK + END,
    HEADER + START.replace(" THE ", " THIS\n") + "Produced by the\nvolunteers\n\n" + BOOK + END,
    HEADER + START + BOOK + "\n\nEnd of Project Gutenberg's Printing" + END,
    HEADER + "*END*THE SMALL PRINT! FOR PUBLIC DOMAIN ETEXTS*Ver.04.29.93*END*\n\n" + BOOK,
    BOOK + END,
]


def prepare(text, **options):
    return Preparation(language="en", **options).fit([]).prepare([text])


@pytest.mark.parametrize("text", FORMS, ids=range(len(FORMS)))
def test_only_the_book_is_left(text):
    prepared = prepare(text.replace("\n", "\r\n"))
    assert prepared.texts == [BOOK]
    assert prepared.changes["Project Gutenberg headers and licences"] == 1
    assert prepare(text, strip_markup=False).texts == [text]


def test_wrapping_makes_no_difference():
    assert prepare(textwrap.fill(FORMS[0], 20)).texts[0].split() == BOOK.split()


def test_books_joined_into_one_file_all_stay():
    assert prepare(FORMS[0] * 3).texts == ["\n\n".join([BOOK] * 3)]


def test_a_text_about_the_project_stays():
    text = f"{BOOK}\n\nI found it at Project Gutenberg.\nEnd of story."
    assert prepare(text).texts == [text]
