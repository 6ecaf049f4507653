"""The manual's examples run, and its links and options exist.

Each page's `sh`, `console` and `python` blocks run in order, among the files of `tests/stand_ins.py`, with fewer folds
and authors and with tiny networks. Output shown for the sample corpus must be printed. These are only parsed:

- a block after a line `<!-- not run: why -->`;
- `auctor serve`, which blocks;
- other programs, which install, download or time something.
"""

import re
import shlex
import shutil
import tomllib
from pathlib import Path

import click
import pytest

from auctor import cli, methods
from auctor.attribution.voting.members import MEMBERS, Member
from auctor.features.indices import ComplexityIndices
from tests.stand_ins import make_stand_ins
from tests.tiny import tiny, tiny_encoder

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/**/*.md"))]
BLOCK = re.compile(r"(?ms)^(<!-- not run: [^\n]+ -->\n+)?```(\w*)\n(.*?)^```$")
OTHER_PROGRAMS = (".", "curl", "dask", "export", "hf", "pip", "python", "python3")
EVERY_METHOD = methods.ATTRIBUTORS | methods.VERIFIERS

each_page = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def examples(page):
    """Each example's language and source, and whether it is to be run."""
    text = page.read_text("utf-8")
    for not_run, language, source in BLOCK.findall(text):
        assert language in ("sh", "console", "python", "text", "csv"), f"this block needs a language:\n{source}"
        yield language, source, not not_run
    if page.name == "papers.md":
        yield "sh", "\n".join(re.findall(r"\| `(auctor [^`]+)`", text)), True


def commands(language, source):
    """Each command's words, and the lines of output shown after it."""
    source = source.replace("\\\n", "")
    entries = re.split(r"(?m)^\$ ", source) if language == "console" else source.splitlines()
    for line, *shown in filter(None, map(str.splitlines, entries)):
        for command in line.split("&&"):
            if words := shlex.split(command, comments=True):
                yield words, shown


def verb_named(name):
    verb = cli.auctor.get_command(click.Context(cli.auctor), name)
    assert verb, f"there is no verb {name}"
    return verb


def parse(verb, arguments):
    """The options as the verb takes them. A method must have the settings that it is given."""
    options = verb_named(verb).make_context(verb, list(arguments)).params
    named = options.get("method", ())
    for method in [named] if isinstance(named, str) else named:
        methods.make_estimator(method, EVERY_METHOD)
    return options


def scaled_down(arguments, options):
    """Of an option that is given twice, the last counts."""
    arguments = [re.sub(r"search=\w+", "search=2", word) for word in arguments]
    arguments = [re.sub(r"^(\w+=[^,]+,[^,]+),.*", r"\1", word) for word in arguments]  # two values for --vary
    if "folds" in options and not any(options[name] for name in ("holdout", "split", "test")):
        arguments += ["--folds", "2"]
    if options.get("authors"):
        arguments += ["--authors", "3"]
    if options.get("encoder"):
        arguments += ["--encoder", str(tiny_encoder())]
    return arguments


def try_command(words, shown, is_run, capsys):
    if words[0] != "auctor":
        assert words[0] in OTHER_PROGRAMS, words
        return
    words, target = (words[:-2], words[-1]) if words[-2] == ">" else (words, None)
    options = parse(words[1], words[2:])
    if not is_run or words[1] == "serve":
        return
    status, (printed, errors) = cli.run(scaled_down(words[1:], options)), capsys.readouterr()
    assert status == 0, f"{shlex.join(words)}\n{errors}"
    if target:
        Path(target).write_text(printed, "utf-8")
    if any(word.startswith("demo/") for word in words):
        assert set(shown) - {"…"} <= set(printed.splitlines()), printed


@pytest.fixture(scope="module")
def stand_ins(tmp_path_factory, sample):
    folder = tmp_path_factory.mktemp("stand-ins")
    make_stand_ins(folder, sample)
    return folder


@pytest.fixture
def quick_methods(monkeypatch):
    """Tiny settings become the defaults, so that they reach examples in Python too."""
    quick = [*map(tiny, methods.ATTRIBUTORS), "ensemble:pipeline=none"]
    for estimator in [
        *(methods.make_estimator(name, EVERY_METHOD) for name in quick),
        ComplexityIndices(pipeline=None),
    ]:
        monkeypatch.setattr(type(estimator).__init__, "__kwdefaults__", estimator.get_params())
    few = {"n_estimators": 10}
    for name in ("xgboost", "random-forest", "extra-trees"):
        monkeypatch.setitem(MEMBERS, name, Member(MEMBERS[name].learn, few, {}, [{"n_estimators": [10]}]))


@each_page
def test_examples_run(page, stand_ins, quick_methods, sample, tmp_path, monkeypatch, capsys):
    shutil.copytree(stand_ins, tmp_path, dirs_exist_ok=True)
    if "auctor sample demo" not in page.read_text("utf-8"):
        shutil.copytree(sample, tmp_path / "demo")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("COLUMNS", "80")
    names = {}
    for language, source, is_run in examples(page):
        if language == "python":
            code = compile(source, page.name, "exec")
            if is_run:
                exec(code, names)
        elif language in ("sh", "console"):
            for words, shown in commands(language, source):
                try_command(words, shown, is_run, capsys)


@each_page
def test_options_extras_and_scripts_exist(page):
    text = page.read_text("utf-8")
    verbs = {name: verb_named(name) for name in cli.auctor.list_commands(None)}
    options = {name: {o for p in verb.params for o in (*p.opts, *p.secondary_opts)} for name, verb in verbs.items()}
    scripts = [
        (ROOT / path).read_text("utf-8") for path in re.findall(r"(?:benchmarks|scripts|tests)/[\w/]+\.py", text)
    ]
    anyones = set(re.findall(r"--[a-z-]+", " ".join(scripts))).union(*options.values())
    for span in re.findall(r"`((?:auctor [a-z]|--)[^`]*)`", BLOCK.sub("", text)):
        allowed = options[span.split()[1]] if span.startswith("auctor") else anyones
        assert set(re.findall(r"--[a-z-]+", span)) <= allowed | {"--help"}, span

    extras = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]["optional-dependencies"]
    assert all(set(named.split(",")) <= extras.keys() for named in re.findall(r'"\.\[(.*?)\]"', text))
    assert "auctor[" not in text, "auctor is not on PyPI: an install command names the clone"


@each_page
def test_links_lead_somewhere(page):
    prose = re.sub(r"`[^`]*`", "", page.read_text("utf-8"))
    for target, anchor in re.findall(r'(?:\]\(|src=")(?!https?:)([^)#"]*)#?([^)"]*)[)"]', prose):
        linked = (page.parent / target) if target else page
        assert linked.exists(), target
        if anchor:
            headings = re.findall(r"(?m)^#+ (.*)", linked.read_text("utf-8"))
            assert anchor in [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


def test_the_readme_leads_to_every_page():
    linked = re.findall(r"\]\(([^)#]+)", PAGES[0].read_text("utf-8"))
    assert set(PAGES[1:]) <= {ROOT / target for target in linked}
