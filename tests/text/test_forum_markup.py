import pandas as pd
import pytest

from auctor.text.preparation import Preparation
from auctor.text.typography import STEP_NAME, normalize_typography

PREPARER = Preparation(language="sl", typography=False).fit([])
DEFAULT_PREPARER = Preparation(language="sl").fit([])


@pytest.mark.parametrize(
    ("post", "expected"),
    [
        ("[b]Very[/b] [COLOR=red]red[/COLOR] and [i]slanted[/i].", "Very red and slanted."),
        ("[list][*]one[*]two[/list]", "one two"),
        ("See [url=https://example.org/a]this[/url], [url]https://example.org[/url].", "See URL this, URL."),
        ('<b>Bold</b>,<br/>then <a href="https://example.org">more</a>.', "Bold, then URL more."),
        ("caf&#101; AT&amp;T &amp;quot;so&quot;&nbsp;on", 'cafe AT&T "so" on'),
        ("**Bold**, *slanted*, _this_ and ~~that~~.", "Bold, slanted, this and that."),
        ("Read [the rules](https://example.org/a_(b)) first.", "Read URL the rules first."),
        ("At www.example.org/a?b=1, or (http://example.org/x_y_z).", "At URL, or (URL)."),
        ("请看https://example.org/a然后回答", "请看URL然后回答"),
        ("[quote=one][quote]inner[/quote]outer[/quote]Mine.[quote]more[/quote]Also mine.", "Mine. Also mine."),
        ('[QUOTE author="one"]theirs[/QUOTE] Mine.', "Mine."),
        ("[quote]Never closed, so maybe mine.", "Never closed, so maybe mine."),
        ("user1 wrote:\n<blockquote><p>theirs</p></blockquote>\nMine.", "Mine."),
        ("Hello.\nuser1 wrote:\n> theirs\n>\n>> older\nMine.", "Hello. Mine."),
        ("On 3 May, at 10:15, user1 <user1@example.org>\nwrote:\n\n> theirs\n\nMine.", "Mine."),
        ("user1 je napisal:\n> njihovo\nMoje.", "Moje."),
        ("&gt; theirs\n\nMine.", "Mine."),
        ("&gt;theirs\n\nMine.", "Mine."),
        ('<aside class="quote"><div>user1:</div><blockquote><p>theirs</p></blockquote></aside><p>Mine.</p>', "Mine."),
        ("[quote=&quot;one&quot;:1a2b3c4d]theirs[/quote:1a2b3c4d][b:1a2b3c4d]Mine[/b:1a2b3c4d].", "Mine."),
        ("[list:1a2b3c4d][*:1a2b3c4d]one[/*:m:1a2b3c4d][*:1a2b3c4d]two[/*:m:1a2b3c4d][/list:u:1a2b3c4d]", "one two"),
        ("Look: ![image|690x388](upload://aB3dE.png)", "Look: URL"),
        ("Ask <@!123456789012345678>.", "Ask @123456789012345678."),
        ("The manual is clear on this:\n> theirs\nSo there.", "The manual is clear on this: So there."),
        ("I was wrong. Then you wrote:\n> theirs\nQuite.", "I was wrong. Then you wrote: Quite."),
    ],
)
def test_markup_goes(post, expected):
    assert " ".join(PREPARER.prepare([post]).texts[0].split()) == expected
    assert DEFAULT_PREPARER.prepare([post]).texts[0].split() == normalize_typography(expected).split()


@pytest.mark.parametrize(
    "prose",
    [
        "He walk[s] there [sic], and [I]t is [1] so [b].",
        "If a < b and c > d, or a<b and b>c, then x <i> y <3.",
        "It holds for every pair of numbers in which a\n> b, as we saw.",
        "One.\n\n*\n\nTwo.\n\n* * *\n\nThree.\n\n***\n\nFour.",
        "* first\n* second",
        "2*3*4 is snake_case_name, f*** it, a note* and another*.",
        "»Pojdi,« je rekel.\n>>Ne grem,<< je rekla.\n>> Zakaj\nne? << je vprašal.",
        "— Da.\n- Ne.\n– Morda.",
        "Dal mu je listek:\n> „Pridi jutri.“\nIn odšel.",
        "R&D; this&notes; salt & pepper",
        "She wrote:\nDear all, awww.so sweet.",
    ],
)
def test_prose_stays(prose):
    assert PREPARER.prepare([prose]).texts == [prose]
    assert DEFAULT_PREPARER.prepare([prose]).texts == [normalize_typography(prose)]


@pytest.mark.parametrize("gap", ["\n", "\n\n"])
def test_removing_a_quote_keeps_the_kind_of_paragraph_break(gap):
    post = gap.join(["One.", "[quote]x[/quote]", "Two.", "> y", "Three."])
    assert PREPARER.prepare([post]).texts == [gap.join(["One.", "Two.", "Three."])]


def test_stripping_can_be_turned_off():
    post = "> [b]x[/b] &amp; https://example.org"
    assert Preparation(language="en", strip_markup=False).fit([]).prepare([post]).texts == [post]


@pytest.mark.parametrize("name", ["ro-novels", "sl-novels", "uk-novels", "sl-speeches", "federalist"])
def test_real_prose_loses_nothing(real_data, name):
    texts = pd.read_parquet(real_data / name / "known.parquet").text.tolist()
    assert Preparation(fold=False).fit(texts).prepare(texts).changes.keys() <= {STEP_NAME}
