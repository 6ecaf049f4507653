import io

import docx
import odfdo
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from fpdf import FPDF
from PIL import Image

from auctor.corpus import read_corpus

PARAGRAPHS = [
    "Before dawn the woman crossed the bridge and looked for the man who had helped her. " * 3 + "He was gone.",
    "She waited by the mill until the light came over the hill and the carts began to pass. " * 3 + "Nobody spoke.",
]


def saved(document):
    out = io.BytesIO()
    document.save(out)
    return out.getvalue()


def test_docx(text_of):
    document = docx.Document()
    document.sections[0].header.add_paragraph("running head")
    first = document.add_paragraph("Șa")
    first.runs[0].font.hidden = False
    first.add_run("pte\tzile\nși ").bold = True
    for change in (
        "<w:del {}><w:r><w:delText>no</w:delText></w:r></w:del>",
        "<w:r {}><w:rPr><w:vanish/></w:rPr><w:t>hidden</w:t></w:r>",
        '<w:sdt {}><w:sdtPr><w:docPartObj><w:docPartGallery w:val="Table of Contents"/></w:docPartObj></w:sdtPr>'
        "<w:sdtContent><w:r><w:t>contents</w:t></w:r></w:sdtContent></w:sdt>",
        "<w:ins {}><w:r><w:t>o</w:t></w:r></w:ins>",
    ):
        first._p.append(parse_xml(change.format(nsdecls("w"))))
    document.add_comment(first.runs[0], "remark")
    document.add_paragraph()
    document.add_table(1, 1).cell(0, 0).text = "cell"
    assert text_of("a.docx", saved(document)) == "Șapte zile\nși o\n\ncell"


def test_odt(text_of):
    document = odfdo.Document("text")
    document.body.clear()
    paragraph = odfdo.Paragraph("Čez\tmost\nin nazaj")
    paragraph.insert_note(after="most", note_id="n", citation="1", body="footnote")
    document.insert_style(odfdo.Style("text", name="H", area="text", **{"text:display": "none"}), automatic=True)
    paragraph.append(odfdo.Span("hidden", style="H"))
    paragraph.append(odfdo.RectangleShape(text="shape"))
    document.body.extend([odfdo.Header(1, "Title"), paragraph])
    assert text_of("a.odt", saved(document)) == "Title\n\nČez most\nin nazaj"


def test_a_locked_odt(file, zipped, refusal):
    data = zipped({"META-INF/manifest.xml": "<manifest><encryption-data/></manifest>", "content.xml": b"\0"})
    assert "password" in refusal(file("A_a.odt", data))


def test_rtf(text_of):
    source = (
        rb"{\rtf1\ansi\ansicpg1251{\fonttbl{\f0\fcharset204 Times;}}{\info{\author Ana}}\f0 \'ec'\'ff"
        + "со".encode("cp1251")
        + rb"\line \u537?i \u-10179?\u-8704?\par\par "
        + rb'{\field{\*\fldinst{HYPERLINK "page.html"}}{\fldrslt{link}}}{\footnote no}\par}'
    )
    assert text_of("a.rtf", source) == "м'ясо\nși 😀\n\nlink"


@pytest.mark.parametrize(
    "unseen",
    [
        rb"{\deleted\revauthdel1 \loch" + b"\n" + rb"\u269\'3fno \} no}",
        rb"{\loch\v\loch no}",
        rb"{\shp{\*\shpinst{\shptxt{no}\par}}}",
    ],
)
def test_rtf_without_deleted_hidden_or_boxed_text(text_of, unseen):
    assert (
        text_of("a.rtf", rb"{\rtf1\viewkind4 {\v0 one }" + unseen + rb"{\v\v0 two}{\revised  three}}")
        == "one two three"
    )


@pytest.mark.parametrize(
    "page",
    [
        '<div title="header">head</div><p>words<a name="sdfootnote1anc">1</a></p><div id="sdfootnote1">note</div>',
        '<p>words<a href="#_ftn1" name="_ftnref1">[1]</a></p><div id=ftn1>note</div>',
    ],
)
def test_html_from_a_word_processor(text_of, page):
    assert text_of("a.html", page) == "words"


def epub(extra=None):
    names = ["title", "second part", "first", "notes"]
    items = "".join(f'<item id="i{n}" href="{name.replace(" ", "%20")}.xhtml"/>' for n, name in enumerate(names))
    spine = '<itemref idref="i0"/><itemref idref="i2"/><itemref idref="i1"/><itemref idref="i3" linear="no"/>'
    guide = '<guide><reference type="title-page" href="title.xhtml"/></guide>'
    page = '<?xml version="1.0"?><html xmlns="http://www.w3.org/1999/xhtml"><head><title/></head><body>{}</body></html>'
    return {
        "META-INF/container.xml": '<container><rootfile full-path="book/index.opf"/></container>',
        "book/index.opf": f"<package><manifest>{items}</manifest><spine>{spine}</spine>{guide}</package>",
        **{f"book/{name}.xhtml": page.format(f'<p>{name}<a epub:type="noteref">1</a></p>') for name in names},
        **(extra or {}),
    }


def test_epub(text_of, zipped, file, refusal):
    assert text_of("a.epub", zipped(epub())) == "first\n\nsecond part"
    locked = epub({"META-INF/encryption.xml": '<encryption><CipherReference URI="book/first.xhtml"/></encryption>'})
    assert "DRM" in refusal(file("A_a.epub", zipped(locked)))


def test_an_epub_by_unknown_author_goes_by_its_name(folder, zipped):
    book = epub()
    book["book/index.opf"] = book["book/index.opf"].replace("<manifest>", "<creator>Unknown Author</creator><manifest>")
    root = folder({"Ana - Moara.epub": zipped(book), "Bor - Most.epub": zipped(book)})
    assert read_corpus(root).works == ["Ana/Moara", "Bor/Most"]


class NumberedPDF(FPDF):
    def __init__(self):
        super().__init__(format=(148, 210))
        self.set_font("Times", size=12)
        self.add_page()

    def footer(self):
        self.text(70, 200, str(self.page_no()))


@pytest.mark.parametrize(("align", "gap"), [("J", 0), ("L", 0), ("L", 4)])
def test_pdf_paragraphs_are_found_again(text_of, align, gap):
    pdf = NumberedPDF()
    for paragraph in PARAGRAPHS * 8:
        pdf.multi_cell(0, 5, paragraph, align=align)
        pdf.ln(gap)
    assert pdf.page_no() > 1
    assert text_of("a.pdf", bytes(pdf.output())) == "\n\n".join(PARAGRAPHS * 8)


def test_pdf_hyphens_follow_the_spelling_elsewhere(text_of):
    pdf = NumberedPDF()
    pdf.multi_cell(0, 5, "a well-known window and a well-\nknown door and another win-\ndow in the gar-\nden")
    assert (
        text_of("a.pdf", bytes(pdf.output()))
        == "a well-known window and a well-known door and another window in the garden"
    )


def test_pdf_without_running_heads_and_footnotes(text_of):
    pdf, bodies = NumberedPDF(), ["The mill stood still in 1881.", "The river rose.", "The bridge held."]
    for number, body in enumerate(bodies, 1):
        if number > 1:
            pdf.add_page()
        pdf.text(10, 5, f"Review of History, page {number}")
        pdf.write_html(f"<p>{body}<sup>{number}</sup><br>{body} Again.<br>{body} Once more.</p>")
        with pdf.local_context(font_size_pt=9):
            pdf.text(10, 180, f"{number} See {'there' * number}.")
    assert (
        text_of("a.pdf", bytes(pdf.output())).split()
        == " ".join(f"{b} {b} Again. {b} Once more." for b in bodies).split()
    )


def test_pdf_hyphens_at_the_end_of_a_page_and_in_undivided_text(text_of):
    divided, undivided = NumberedPDF(), NumberedPDF()
    divided.cell(text="in the gar-")
    divided.add_page()
    divided.cell(text="den")
    assert text_of("a.pdf", bytes(divided.output())) == "in the garden"
    undivided.multi_cell(0, 5, "one more line\n" * 25 + "a well-\nknown door")
    assert text_of("a.pdf", bytes(undivided.output())).endswith("a well-known door")


def test_scanned_and_locked_pdfs(file, refusal):
    scan = NumberedPDF()
    scan.image(Image.new("L", (8, 8)), w=100)
    scan.cell(text="Scanned at the library")
    assert "OCR" in refusal(file("A_a.pdf", bytes(scan.output())))
    locked = NumberedPDF()
    locked.set_encryption(owner_password="a", user_password="b")
    locked.cell(text="words")
    assert "password" in refusal(file("A_b.pdf", bytes(locked.output())))
