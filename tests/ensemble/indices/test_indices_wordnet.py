"""On two tiny model-written lexicons: an English one, and one that borrows its hypernyms."""

import pytest

from auctor import parallel
from auctor.errors import AuctorError
from auctor.features.indices import ComplexityIndices, wordnet

# Each synset's hypernyms. The last two make a loop.
SYNSETS = {
    "thing": [],
    "animal": ["thing"],
    "pet": ["animal"],
    "dog": ["animal", "pet"],
    "egg": ["hen"],
    "hen": ["egg"],
}
NUMBERS = {name: number for number, name in enumerate(SYNSETS, 1)}


def lexicon(name, entries, synsets, requires=""):
    body = "".join(
        f'<LexicalEntry id="{name}-{word}"><Lemma writtenForm="{word}" partOfSpeech="n"/>'
        + "".join(f'<Sense id="{name}-{word}-{sense}" synset="{name}-s-{sense}"/>' for sense in senses)
        + "</LexicalEntry>"
        for word, senses in entries.items()
    ) + "".join(
        f'<Synset id="{name}-s-{synset}" ili="i{NUMBERS[synset]}" partOfSpeech="n">'
        + "".join(f'<SynsetRelation relType="hypernym" target="{name}-s-{target}"/>' for target in above)
        + "</Synset>"
        for synset, above in synsets.items()
    )
    return f"""<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE LexicalResource SYSTEM "http://globalwordnet.github.io/schemas/WN-LMF-1.1.dtd">
<LexicalResource xmlns:dc="https://globalwordnet.github.io/schemas/dc/">
<Lexicon id="{name}" label="{name}" language="en" email="" license="" version="1">{requires}{body}</Lexicon>
</LexicalResource>"""


TINY = lexicon("tiny", {"dog": ["dog", "animal"], "egg": ["egg"]}, SYNSETS)
BORROWER = lexicon("borrower", {"cat": ["dog"]}, {"dog": []}, '<Requires id="tiny" version="1"/>')


@pytest.fixture
def add(need, tmp_path, monkeypatch):
    need("wn")
    import wn

    monkeypatch.setattr(wn.config, "data_directory", tmp_path)
    monkeypatch.setattr(wn.config, "allow_multithreading", True)
    wordnet.load.cache_clear()

    def add_lexicon(xml):
        (tmp_path / "lexicon.xml").write_text(xml)
        wn.add(tmp_path / "lexicon.xml", progress_handler=None)

    return add_lexicon


def facts(indices, text):
    found = dict(zip(indices.get_feature_names_out(), indices.transform([text])[0], strict=True))
    return [found[f"Max({name}/Word)"] for name in ("Polysemy", "PathsHypTree", "AvgDepthHypTree", "MaxDepthHypTree")]


def test_senses_paths_and_depths(add, english):
    add(TINY)
    indices = ComplexityIndices(language="en", pipeline=english).fit([])
    assert (len(indices.get_feature_names_out()), indices.notes_) == (720, ())
    with parallel.threads(2):
        found = parallel.each(lambda text: facts(indices, text), ["The dogs ran.", "I ate an egg.", "It is blue."])
    assert found == [[2, 3, 1.5, 2], [1, 1, 0, 0], [0, 0, 0, 0]]


def test_a_lexicon_needs_the_one_that_it_borrows_from(add, english):
    indices = ComplexityIndices(language="en", pipeline=english, wordnet="borrower")
    add(BORROWER)
    assert ComplexityIndices(language="en", pipeline=english).fit([]).toolkit_.lexicon is None
    with pytest.raises(AuctorError, match="python -m wn download tiny:1"):
        indices.fit([])
    add(TINY)
    assert facts(indices.fit([]), "The cat sat.") == [1, 2, 2, 2]


def test_a_lexicon_that_has_gone_is_named(add, english):
    import wn

    add(TINY)
    indices = ComplexityIndices(language="en", pipeline=english).fit([])
    wn.remove("tiny:1", progress_handler=None)
    with pytest.raises(AuctorError, match="trained with the WordNet tiny:1"):
        indices.transform(["A dog."])


def test_looking_for_a_lexicon_writes_nothing(add, tmp_path):
    assert ComplexityIndices(language="en", pipeline=None).fit([]).toolkit_.lexicon is None
    assert not list(tmp_path.iterdir())
