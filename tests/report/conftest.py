import base64
import re
from functools import cache
from xml.etree import ElementTree

import lxml.html
import pytest

import auctor
from auctor.report import render_report

HOSTILE = [
    '<script>alert("x")</script>',
    r"$\frac{a$ & b$",
    "_evil\u202etxt.exe",
    "夏目漱石と芥川龍之介の往復書簡",
    "Квітка-Основ'яненко, " + "Григорій" * 12,
]


class Report:
    """A report as a reader meets it."""

    def __init__(self, result, command=None):
        self.html = render_report(result, command)
        self.tree = lxml.html.fromstring(self.html)
        self.opening, self.text = self.tree.findtext(".//h1"), self.tree.find(".//main").text_content()

    def of(self, path):
        return [element.text_content() for element in self.tree.xpath(path)]

    @property
    def figures(self):
        """The strings in each figure. Parsing proves it well-formed."""
        sources = (base64.b64decode(image.get("src").partition(",")[2]) for image in self.tree.iter("img"))
        return [[text.text for text in ElementTree.fromstring(svg).findall(".//{*}text")] for svg in sources]

    def rows(self, caption):
        table = next(one for one in self.tree.xpath("//figure[@class='table']") if re.search(caption, one[0].text))
        return [[cell.text_content() for cell in row] for row in table.findall(".//tbody/tr")]


@pytest.fixture(scope="session")
def read_report():
    return Report


@pytest.fixture(scope="session")
def hostile():
    return HOSTILE


@pytest.fixture(scope="session")
def attribution(sample):
    return auctor.attribute(sample / "known", sample / "questioned")


@pytest.fixture(scope="session")
def hostile_result(make_writers):
    """Each verb's result on a corpus whose names and texts try to be more than text."""
    writers = make_writers(difference=1)
    known = writers.rows(HOSTILE, works=3, texts=2, words=120)
    for number, row in enumerate(known):
        row |= {"id": f"{row['author']}{number}", "text": row["text"] + " <b>x</b> \u202e $y$ &amp; <img src=x>"}
    asked = [{"id": name, "text": writers.text(name, 200) + " <script>alert(1)</script>"} for name in HOSTILE[:2]]
    spliced = [{"id": HOSTILE[0], "text": writers.text(HOSTILE[0], 1500) + writers.text(HOSTILE[2], 1500)}]
    posts = [{"author": f"p{number}", "text": writers.text(number, 70)} for number in range(40) for _ in range(5)]
    posts += [{"author": name, "text": writers.text("twin", 70)} for name in HOSTILE[:2] for _ in range(8)]
    raw = {"strip_markup": False, "fold": False}
    verify = lambda method: auctor.verify(known, asked, author=HOSTILE[0], method=method, **raw)  # noqa: E731
    jobs = {
        "attribute": lambda: auctor.attribute(known, asked, **raw),
        "measurements": lambda: auctor.attribute(known, asked, method="naive-bayes"),
        "rolling": lambda: auctor.attribute(known, spliced, rolling=True),
        "train": lambda: auctor.train(known),
        "calibrated": lambda: verify("calibrated"),
        "profile": lambda: verify("profile"),
        "impostors": lambda: verify("impostors:rounds=5,features=200"),
        "lambdag": lambda: verify("lambdag:order=3,references=2"),
        "unmasking": lambda: verify("unmasking:rounds=2,chunks=10,words=40"),
        "alone": lambda: auctor.verify(known[:6], asked),
        "pooled": lambda: auctor.verify(known, asked, author=HOSTILE[0], pool=True),
        "link": lambda: auctor.link(posts),
        "explore": lambda: auctor.explore(known, zeta=HOSTILE[:2]),
        "evaluate": lambda: auctor.evaluate(known, method=["linear", "delta"], folds=2, authors=[3, 5]),
        "check": lambda: auctor.check(known + known[:1], asked),
        "texts": lambda: auctor.extract_features(known, set="averages"),
        "diversity": lambda: auctor.extract_features(known, view="diversity"),
        "corpus": lambda: auctor.extract_features(known, view="corpus"),
        "profiles": lambda: auctor.extract_features(known, view="profiles", set="letters"),
    }
    return cache(lambda name: jobs[name]())
