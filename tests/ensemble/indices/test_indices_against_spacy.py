"""The real English pipeline, against plain loops over spaCy's own objects."""

import statistics
from collections import Counter
from itertools import combinations, pairwise

import numpy as np
import pytest
from scipy.stats import entropy

from auctor import parallel
from auctor.features.indices import ComplexityIndices
from auctor.features.memo import remembering
from auctor.text.paragraphs import paragraphs

NAMED = (
    "Anna Karenina was seen in Paris on Monday. She said no, no, no.\n\nThe end came. It was sad. We left. Rain fell."
)


def cosine(first, second):
    a, b = (np.sum([token.tensor for token in unit], axis=0, dtype=float) for unit in (first, second))
    return a @ b / np.linalg.norm(a) / np.linalg.norm(b)


def mean_cosine(pairs):
    return statistics.mean(found) if (found := [cosine(*pair) for pair in pairs]) else None


def sentences(tokens):
    return [list(token.sent) for token in tokens if token.is_sent_start]


def from_one_end(parts):
    if len(parts) >= 3:
        return np.average([cosine(parts[0], part) for part in parts[1:]], weights=1 / np.arange(1, len(parts)))


def repetitions(tokens):
    pairs = (pair for sentence in sentences(tokens) for pair in combinations(sentence, 2))
    return sum(a.lemma_ == b.lemma_ and b.i - a.i <= 7 and not b.is_punct for a, b in pairs)


EVERY_LEVEL = {
    "Wd": len,
    "UnqWd": lambda unit: len({token.text for token in unit}),
    "Punct": lambda unit: sum(token.is_punct for token in unit),
    "Commas": lambda unit: sum(token.text == "," for token in unit),
    "WdEntr": lambda unit: entropy(list(Counter(token.lemma_ for token in unit).values())),
    "Repetitions": repetitions,
    "NmdEnt_person": lambda unit: sum(token.ent_type_ == "PERSON" for token in unit),
    "NmdEnt_date": lambda unit: sum(token.ent_type_ == "DATE" for token in unit),
    "POS_noun": lambda unit: sum(token.pos_ == "NOUN" for token in unit),
    "UnqPOS_verb": lambda unit: len({token.text for token in unit if token.pos_ == "VERB"}),
    "Pron_snd": lambda unit: sum(token.lower_ in ("you", "your", "yours", "yourself") for token in unit),
    "Dep_nsubj": lambda unit: sum(token.dep_ in ("nsubj", "nsubjpass") for token in unit),
    "Dep_obj": lambda unit: sum(token.dep_ == "dobj" for token in unit),
    "Dep_root": lambda unit: len(sentences(unit)),
}
ORACLES = {
    "Word": {
        "Chars": len,
        "LemmaDiff": lambda token: abs(len(token) - len(token.lemma_)),
        "NgramEntr_2": lambda token: entropy(list(Counter(pairwise(token.text)).values()) or [1]),
    },
    "Sent": EVERY_LEVEL | {"ParseDepth": lambda unit: 1 + max(len(list(token.ancestors)) for token in unit)},
    "Par": EVERY_LEVEL
    | {
        "Sent": lambda unit: len(sentences(unit)),
        "SentAdjCoh": lambda unit: mean_cosine(pairwise(sentences(unit))),
        "IntraParCoh": lambda unit: mean_cosine(combinations(sentences(unit), 2)),
        "StartEndCoh": lambda unit: cosine(parts[0], parts[-1]) if len(parts := sentences(unit)) > 1 else None,
        "StartMidCoh": lambda unit: from_one_end(sentences(unit)),
        "MidEndCoh": lambda unit: from_one_end(sentences(unit)[::-1]),
    },
}


def expected_indices(docs):
    tokens, found = [token for doc in docs for token in doc], {}
    units = {"Word": tokens, "Sent": sentences(tokens), "Par": docs}
    values = {(name, level): list(map(f, units[level])) for level in ORACLES for name, f in ORACLES[level].items()}
    values["TransCoh", "Par"] = [cosine(sentences(a)[-1], sentences(b)[0]) for a, b in pairwise(docs)]
    for (name, level), column in values.items():
        defined = [float(value) for value in column if value is not None]
        found[f"M({name}/{level})"] = statistics.mean(defined) if defined else None
        found[f"SD({name}/{level})"] = statistics.stdev(defined) if len(defined) > 1 else None
        found[f"Max({name}/{level})"] = max(defined, default=None)
    return (
        found
        | {f"M({name}/Doc)": oracle(tokens) for name, oracle in EVERY_LEVEL.items()}
        | {
            "M(SentAdjCoh/Doc)": mean_cosine(pairwise(units["Sent"])),
            "M(ParAdjCoh/Doc)": mean_cosine(pairwise(docs)),
            "M(InterParCoh/Doc)": mean_cosine(combinations(docs, 2)),
            "M(StartMidCoh/Doc)": from_one_end(docs),
            "M(MidEndCoh/Doc)": from_one_end(docs[::-1]),
        }
    )


@pytest.fixture(scope="module")
def indices(english):
    return ComplexityIndices(language="en", pipeline=english, wordnet=None).fit([])


def test_all_six_families_match_plain_loops(indices, english, prose):
    import spacy

    nlp, texts = spacy.load(english), [*prose, NAMED, "Yes."]
    for text, row in zip(texts, indices.transform(texts), strict=True):
        measured = dict(zip(indices.get_feature_names_out(), row, strict=True))
        for name, value in expected_indices([nlp(paragraph) for paragraph in paragraphs(text)]).items():
            assert measured[name] == pytest.approx(np.nan if value is None else value, abs=1e-5, nan_ok=True), name


def test_only_the_wordnet_indices_are_missing(indices):
    assert len(indices.get_feature_names_out()) == 720 - 12
    (note,) = indices.notes_
    assert "word indices ran without Polysemy" in note


def test_the_installed_pipeline_is_found(english):
    assert ComplexityIndices(language="en", wordnet=None).fit([]).toolkit_.pipeline.startswith("en_core_web_")


def test_a_row_is_the_same_alone_in_a_batch_and_on_threads(indices, prose, monkeypatch):
    texts = [*prose, "", NAMED, "a"]
    alone = np.concatenate([indices.transform([text]) for text in texts])
    np.testing.assert_array_equal(indices.transform(texts), alone)
    monkeypatch.setattr("auctor.features.indices.transformer._BATCH_CHARACTERS", 500)
    with parallel.threads(4):
        np.testing.assert_array_equal(indices.transform(texts), alone)


def test_a_text_is_parsed_once_while_remembering(english, monkeypatch):
    from spacy.language import Language

    parsed, pipe = [], Language.pipe
    monkeypatch.setattr(Language, "pipe", lambda nlp, texts: parsed.extend(texts) or pipe(nlp, texts))
    with remembering():
        for texts in (["One.", "Two."], ["Two.", "Three.", "One."]):
            ComplexityIndices(language="en", pipeline=english, wordnet=None).fit_transform(texts)
    assert parsed == ["One.", "Two.", "Three."]


@pytest.mark.parametrize("text", ["Ab cd. " * 300, "ab " * 700, "a" * 2500, "!" * 2500, "a \ud800 \x00\xa0\u2028 b"])
def test_an_odd_paragraph_stays_one_and_loses_nothing(indices, text, monkeypatch):
    monkeypatch.setattr("auctor.features.indices.spacy_parser._LONGEST_PIECE", 1000)
    found = dict(zip(indices.get_feature_names_out(), indices.transform([text])[0], strict=True))
    assert found["M(Wd/Par)"] == found["M(Wd/Doc)"]
    assert found["M(Chars/Word)"] * found["M(Wd/Doc)"] == pytest.approx(len("".join(text.split())))


def test_clitics_and_phrases_count_once(indices):
    row = indices.transform(["I'm late, even though we've run."])[0]
    found = dict(zip(indices.get_feature_names_out(), row, strict=True))
    assert (found["M(Pron_fst/Doc)"], found["M(Connector_concc/Doc)"]) == (2, 1)
