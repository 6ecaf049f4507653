"""Writing reports and figures, and showing them in a browser or a notebook."""

import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import matplotlib
import pypdfium2
import pytest
from PIL import Image

import auctor
from auctor.cli import run
from auctor.report import render_report


@pytest.fixture
def single(attribution):
    return replace(attribution, results=attribution.results[:1])


def test_a_report_replaces_only_a_report(single, tmp_path):
    path = auctor.write_report(single, tmp_path / "r.html")
    assert auctor.write_report(single, path).read_text() == render_report(single)
    path.write_text("<html>my thesis</html>")
    with pytest.raises(auctor.AuctorError, match="not a report"):
        auctor.write_report(single, path)
    assert path.read_text() == "<html>my thesis</html>"


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--report", "thesis.txt"], "is not a report"),
        (["--report", "absent/r.html"], "there is no folder absent"),
        (["--report", "."], "not a file"),
        (["--report", "x" * 300], "cannot be written"),
        (["--figures", "thesis.txt/figures"], "is a file"),
        (["--figures", "x" * 300], "cannot be written"),
        (["--figure-format", "png"], "goes with --figures"),
    ],
)
def test_a_bad_place_is_refused_before_the_work(options, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "thesis.txt").write_text("mine")
    assert run(["attribute", "no-such-corpus", "no-such-text", *options]) != 0
    (line,) = capsys.readouterr().err.splitlines()
    assert cause in line
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


def test_a_report_in_a_corpus_is_not_taken_for_a_text(single, sample, tmp_path):
    folder = shutil.copytree(sample / "questioned", tmp_path / "texts")
    auctor.write_report(single, folder / "report.html")
    corpus = auctor.read_corpus(folder, need_authors=False)
    assert len(corpus) == 4
    assert "a report that auctor wrote" in corpus.warnings[0]


def test_figures_in_each_format(sample, tmp_path, capsys):
    for format in ("svg", "png", "pdf", "png", "pdf", "svg"):
        assert run(["check", str(sample / "known"), "--figure-format", format, "--figures", str(tmp_path / "a/b")]) == 0
    assert capsys.readouterr().err == ""
    svg, png, pdf = (tmp_path / "a/b" / f"check-authors.{format}" for format in ("svg", "png", "pdf"))
    assert ">gardener</text>" in svg.read_text()
    with Image.open(png) as image:
        assert image.width == 5.2 * 300
    assert "gardener" in pypdfium2.PdfDocument(pdf)[0].get_textpage().get_text_range()


def test_figures_replace_only_figures(single, tmp_path):
    (path,) = auctor.save_figures(single, tmp_path)
    path.write_text("<svg>mine</svg>")
    with pytest.raises(auctor.AuctorError, match="not one of auctor's figures"):
        auctor.save_figures(single, tmp_path)
    assert path.read_text() == "<svg>mine</svg>"
    with pytest.raises(auctor.AuctorError, match="svg, png, pdf"):
        auctor.save_figures(single, tmp_path, "gif")


def test_a_missing_font_is_one_warning(tmp_path):
    result = auctor.check([{"author": "\U00013000\U0010fffd", "text": "Some words."}])
    with pytest.warns(UserWarning, match="save it as svg") as raised:
        auctor.save_figures(result, tmp_path, "png")
    assert len(raised) == 1


def test_threads_and_the_users_settings_change_nothing(single):
    alone = render_report(single)
    with matplotlib.rc_context({"text.usetex": True, "font.size": 30}), ThreadPoolExecutor(4) as pool:
        assert set(pool.map(render_report, [single] * 4)) == {alone}
        assert matplotlib.rcParams["font.size"] == 30


def test_a_notebook_shows_the_report_and_nothing_is_loaded_until_then(sample, tmp_path):
    script = f"""
import sys
from IPython.core.interactiveshell import InteractiveShell
shell = InteractiveShell.instance()
import auctor
result = auctor.check({str(sample / "known")!r})
assert not {{"matplotlib", "jinja2"}} & sys.modules.keys()
print(shell.display_formatter.format(result)[0]["text/html"])
assert "matplotlib.pyplot" not in sys.modules
"""
    environment = os.environ | {"IPYTHONDIR": str(tmp_path)}
    shown = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, env=environment)
    assert "&lt;h1&gt;The check" in shown.stdout, shown.stderr
    assert " sandbox " in shown.stdout


def test_in_a_browser_it_asks_for_nothing_fits_a_phone_and_prints_whole(hostile_result, tmp_path):
    if not (chromium := shutil.which("chromium")):
        (pytest.fail if os.environ.get("CI") == "true" else pytest.skip)("chromium is not installed")
    from playwright.sync_api import sync_playwright

    quiet = ("gpu", "quic", "sync", "background-networking", "component-update")
    with sync_playwright() as driver:
        browser = driver.chromium.launch(executable_path=chromium, args=[f"--disable-{name}" for name in quiet])
        page, events = browser.new_page(viewport={"width": 330, "height": 700}), []
        page.on("request", lambda request: request.url.startswith(("file:", "data:")) or events.append(request.url))
        page.on("console", lambda message: events.append(message.text))
        for job in ("explore", "link", "calibrated", "attribute"):
            page.goto(auctor.write_report(hostile_result(job), tmp_path / f"{job}.html").as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") <= 330
            assert page.evaluate("[...document.images].every(image => image.naturalWidth > 0)")
        second = page.locator("blockquote").nth(1)
        assert not second.is_visible()
        page.emulate_media(media="print")
        assert second.is_visible()
        page.emulate_media(media="screen")
        page.locator("summary").nth(1).press("Enter")
        assert second.is_visible()
        browser.close()
    assert events == []
