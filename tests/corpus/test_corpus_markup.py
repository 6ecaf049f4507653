import re
from html import escape
from xml.etree import ElementTree

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from auctor.corpus import read_corpus


def tei(body):
    return (
        '<TEI xmlns="http://www.tei-c.org/ns/1.0"><teiHeader><p>header</p></teiHeader>'
        f"<text><front><p>title page</p></front><body>{body}</body><back><p>index</p></back></text></TEI>"
    )


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("<p>one\n   two</p><p>three</p>", "one two\n\nthree"),
        ("<lg><l>one</l><l>two</l></lg><lg><l>three</l></lg>", "one\ntwo\n\nthree"),
        ("<p>m&#259;<hi>ri</hi>&icirc;<!-- no -->e &amp; <![CDATA[&eacute;]]></p>", "măriîe & &eacute;"),
        ("<p>one<note><p>editor</p></note>, two<fw>12</fw></p>", "one, two"),
        ('<p>bro\n<lb break="no"/>ken<lb/>li<pb/>ne</p>', "broken\nline"),
        ("<p>a<choice>\n <sic>x</sic>\n <corr>b</corr>\n</choice>c <del>d</del><add>e</add></p>", "abc e"),
        ('<p><s><w>a</w><w join="right">b</w>\n<pc>.</pc></s><s><w>c</w></s></p>', "a b. c"),
    ],
)
def test_tei(text_of, body, expected):
    assert text_of("a.xml", tei(body)) == expected


def test_a_declared_encoding_is_honoured(text_of):
    assert (
        text_of("a.xml", ('<?xml version="1.0" encoding="ISO-8859-16"?>' + tei("<p>ș</p>")).encode("iso8859-16")) == "ș"
    )
    assert text_of("a.html", '<meta charset="windows-1251"><p>ї'.encode("cp1251")) == "ї"


def test_only_internal_entities_are_expanded(file, text_of, refusal):
    assert text_of("a.xml", '<!DOCTYPE a [<!ENTITY copy "b">]><a>a&copy;c</a>') == "abc"
    other = file("other.txt", "private")
    assert "external entity" in refusal(
        file("A_a.xml", f'<!DOCTYPE a [<!ENTITY e SYSTEM "{other.as_uri()}">]><a>x&e;</a>')
    )
    rules = file("rules.dtd", '<!ENTITY e "private">')
    assert "external entity" in refusal(file("A_b.xml", f'<!DOCTYPE a SYSTEM "{rules.as_uri()}"><a>x&e;</a>'))
    assert text_of("b.xml", '<!DOCTYPE a SYSTEM "absent.dtd"><a>caf&eacute;</a>') == "café"


def test_runaway_entities_are_refused(file, refusal):
    entities = "".join(f'<!ENTITY e{level + 1} "{f"&e{level};" * 10}">' for level in range(9))
    assert "A_a.xml" in refusal(file("A_a.xml", f'<!DOCTYPE a [<!ENTITY e0 "word">{entities}]><a>&e9;</a>'))


def test_other_xml(text_of, file, refusal):
    poem = "<poem><author>Ana</author><verse>o<x>n</x>e</verse><verse>two</verse></poem>"
    assert text_of("a.xml", poem) == "one\n\ntwo"
    assert text_of("a.xml", "<doc><title>no</title><body><para>yes</para></body></doc>") == "yes"
    posts = "".join(f"<post><author>{name}</author><text>words</text></post>" for name in "AB")
    assert "several authors" in refusal(file("A_a.xml", f"<posts>{posts}</posts>"))


@pytest.mark.parametrize(
    ("page", "expected"),
    [
        ("<title>no</title><style>no</style><nav>no</nav><p>o<b>n</b>e<script>no</script><p>two", "one\n\ntwo"),
        ("one<br>two<br>\n<br>three", "one\ntwo\n\nthree"),
        ("<table><tr><td>a<td>b<tr><td>c</table><ul><li>d<li>e</ul>", "a b\nc\n\nd\ne"),
        ("<pre>a\n<i>b\nc</i>\n\nd</pre>", "a\nb\nc\n\nd"),
        ('<div>no</div><main>m&#x2019;&icirc;<span hidden>no</span><a role="doc-noteref">1</a></main>', "m’î"),
        ("<html><body><p>one</p></body></html><p>two</p>", "one\n\ntwo"),
        ("<font>a " * 400, " ".join("a" * 400)),
    ],
)
def test_html(text_of, page, expected):
    assert text_of("a.html", page) == expected


def test_html_too_deep_to_read_whole_is_refused(file, refusal):
    assert "cannot be read past" in refusal(file("A_a.html", "<font>a " * 5000))


def test_markdown(text_of):
    source = "---\nauthor: Ana\n---\n# Title\n\nSome *wo*rds, a [link](b) ![no](a)\nand 2 < 3.\n\n    Set **in**."
    assert text_of("a.md", source) == "Title\n\nSome words, a link\nand 2 < 3.\n\nSet in."


def test_markup_renamed_to_txt(text_of):
    assert text_of("a.txt", "<!DOCTYPE html><p>one") == text_of("b.txt", r"{\rtf1 one}") == "one"


@settings(derandomize=True, max_examples=40, deadline=None, suppress_health_check=list(HealthCheck))
@given(st.lists(st.lists(st.text("aș'<>&;ї漢", min_size=1), min_size=1).map(" ".join), min_size=1, max_size=4))
def test_paragraphs_survive_markup(text_of, paragraphs):
    body = "".join(f"<p>{escape(text[:1])}<i>{escape(text[1:])}</i></p>" for text in paragraphs)
    assert text_of("a.xml", tei(body)) == text_of("a.html", body) == "\n\n".join(paragraphs)


def test_real_tei_novels_give_their_bodies(real_data):
    paths = sorted((real_data / "samples").glob("eltec-*.xml"))
    for path, text in zip(paths, read_corpus(paths).texts, strict=True):
        source = re.sub(r"<note\b.*?</note>", "", path.read_text("utf-8"), flags=re.DOTALL)
        body = ElementTree.fromstring(source).find(".//{*}body")
        assert text.split() == "".join(body.itertext()).split()
    assert len(paths) == 3
