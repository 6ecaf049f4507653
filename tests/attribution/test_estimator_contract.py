"""scikit-learn's contract, for every estimator in the package: a new one is checked because it exists."""

import importlib
import inspect
import pickle
import pkgutil
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
import sklearn
from scipy import sparse
from sklearn.base import clone, is_classifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, GroupKFold, cross_val_score
from sklearn.pipeline import make_pipeline
from sklearn.svm import LinearSVC
from sklearn.utils import estimator_checks, get_tags
from sklearn.utils.validation import check_is_fitted

import auctor
from auctor.attribution import Attributor, LinearAttributor
from auctor.estimator import Estimator
from auctor.features.ngrams import NgramCounter
from auctor.methods import ATTRIBUTORS, VERIFIERS, make_estimator, method_name
from auctor.verification.verifier import Verifier
from tests.tiny import tiny


def find_estimator_classes():
    names = [module.name for module in pkgutil.walk_packages(auctor.__path__, "auctor.")]
    modules = [importlib.import_module(name) for name in names if name != "auctor.__main__"]
    classes = {value for module in modules for value in vars(module).values() if inspect.isclass(value)}
    concrete = [cls for cls in classes if issubclass(cls, Estimator) and not inspect.isabstract(cls)]
    return sorted((cls for cls in concrete if hasattr(cls, "fit")), key=lambda cls: cls.__name__)


ESTIMATOR_CLASSES = find_estimator_classes()
for_estimators = pytest.mark.parametrize("cls", ESTIMATOR_CLASSES)
for_transformers = pytest.mark.parametrize("cls", [cls for cls in ESTIMATOR_CLASSES if hasattr(cls, "transform")])
for_attributors = pytest.mark.parametrize("cls", [cls for cls in ESTIMATOR_CLASSES if issubclass(cls, Attributor)])
for_verifiers = pytest.mark.parametrize("cls", [cls for cls in ESTIMATOR_CLASSES if issubclass(cls, Verifier)])


def build_estimator(cls):
    name = method_name(cls())
    return make_estimator(tiny(name), ATTRIBUTORS) if name in ATTRIBUTORS else cls()


def build_dataset(estimator, known, questioned):
    """Return the arguments of `fit`, and the inputs to predict or transform."""
    if isinstance(estimator, Verifier):
        is_author = np.array(known.authors) == known.authors[0]
        author, reference = (known.select(np.flatnonzero(mask).tolist()) for mask in (is_author, ~is_author))
        return (author.texts, reference), questioned.texts
    if get_tags(estimator).input_tags.string:
        return (known.texts, known.authors), known.texts
    labels = np.arange(40) % 4
    table = np.random.default_rng(0).random((40, 6)) + labels[:, None]
    return (table, labels), table


def compute_outputs(estimator, inputs):
    method = next(name for name in ("predict_proba", "transform", "decision_function") if hasattr(estimator, name))
    outputs = getattr(estimator, method)(inputs)
    return outputs.toarray() if sparse.issparse(outputs) else np.asarray(outputs)


@pytest.fixture(scope="module")
def known(sample):
    return auctor.read_corpus(sample / "known")


@pytest.fixture(scope="module")
def fit_once(known, sample):
    questioned = auctor.read_corpus(sample / "questioned", need_authors=False)

    @cache
    def fit_estimator(cls):
        estimator = build_estimator(cls)
        arguments, inputs = build_dataset(estimator, known, questioned)
        fit_result = estimator.fit(*arguments)
        outputs = compute_outputs(estimator, inputs)
        return SimpleNamespace(
            estimator=estimator, fit_result=fit_result, arguments=arguments, inputs=inputs, outputs=outputs
        )

    return fit_estimator


@pytest.fixture
def fitted(fit_once, cls):
    """Shared by all the tests of `cls`, which must not modify it."""
    return fit_once(cls)


def test_find_estimator_classes_covers_named_methods():
    assert {method_name(cls()) for cls in ESTIMATOR_CLASSES} >= {*ATTRIBUTORS, *VERIFIERS}


@for_estimators
@pytest.mark.parametrize(
    "check",
    [
        estimator_checks.check_no_attributes_set_in_init,
        estimator_checks.check_parameters_default_constructible,
        estimator_checks.check_get_params_invariance,
        estimator_checks.check_set_params,
    ],
)
def test_constructor_passes_sklearn_check(cls, check):
    check(cls.__name__, cls())


@for_estimators
def test_outputs_before_fit_raise_not_fitted_error(cls, fitted):
    with pytest.raises(NotFittedError):
        compute_outputs(build_estimator(cls), fitted.inputs)


@for_estimators
def test_fit_returns_fitted_self(fitted):
    assert fitted.fit_result is fitted.estimator
    check_is_fitted(fitted.estimator)


@for_estimators
def test_fit_keeps_parameters(cls, fitted):
    assert fitted.estimator.get_params() == build_estimator(cls).get_params()


@for_estimators
def test_outputs_have_one_row_per_input(fitted):
    assert len(fitted.outputs) == len(fitted.inputs)


@for_estimators
def test_outputs_do_not_depend_on_batch(fitted):
    np.testing.assert_allclose(compute_outputs(fitted.estimator, fitted.inputs[3:4]), fitted.outputs[3:4], atol=1e-9)


@for_estimators
def test_clone_in_pipeline_gives_same_outputs(fitted):
    pipeline = make_pipeline(clone(fitted.estimator)).fit(*fitted.arguments)
    np.testing.assert_array_equal(compute_outputs(pipeline[-1], fitted.inputs), fitted.outputs)


@for_transformers
def test_feature_names_are_unique_per_column(fitted):
    assert len(set(fitted.estimator.get_feature_names_out())) == fitted.outputs.shape[1]


@for_verifiers
def test_verifier_uses_reference_corpus(fitted):
    basis = fitted.estimator.basis_
    assert (basis.texts, basis.reference_writers) == (5, 3)
    assert np.isfinite(fitted.outputs).all()
    assert np.ptp(fitted.outputs) > 0


@for_attributors
def test_attributor_is_classifier(cls):
    assert is_classifier(cls())


@for_attributors
def test_attributor_probabilities_sum_to_one(fitted):
    np.testing.assert_allclose(fitted.outputs.sum(axis=1), 1)
    np.testing.assert_allclose(fitted.estimator.predict_open_proba(fitted.inputs).sum(axis=1), 1)


@for_attributors
def test_attributor_predicts_most_probable_class(fitted):
    expected = fitted.estimator.classes_[fitted.outputs.argmax(axis=1)]
    np.testing.assert_array_equal(fitted.estimator.predict(fitted.inputs), expected)


@for_attributors
def test_attributor_from_state_gives_same_outputs(cls, fitted):
    restored = cls.from_state(fitted.estimator.to_state())
    np.testing.assert_array_equal(compute_outputs(restored, fitted.inputs), fitted.outputs)


def test_grid_search_can_route_works_to_fit(known):
    search = GridSearchCV(LinearAttributor(), {"characters": [0, 3]}, cv=GroupKFold(2), error_score="raise")
    subjects = [name.split("/")[1] for name in known.ids]
    with sklearn.config_context(enable_metadata_routing=True):
        search.fit(known.texts, known.authors, groups=subjects)
    assert search.best_score_ > 0.9
    assert search.best_estimator_.training_.works == 5


def test_the_counter_feeds_other_classifiers(known):
    pipeline = make_pipeline(NgramCounter(characters=0), LinearSVC())
    assert cross_val_score(pipeline, known.texts, known.authors, cv=5).mean() > 0.8


def test_labels_keep_their_type_and_a_fitted_estimator_can_go_to_another_process(known):
    labels = np.unique(known.authors, return_inverse=True)[1] * 10
    attributor = pickle.loads(pickle.dumps(LinearAttributor().fit(np.array(known.texts), labels)))
    assert attributor.predict(known.texts).tolist() == labels.tolist()


@pytest.mark.parametrize(
    ("texts", "authors", "cause"),
    [
        ("one text", ["A"], "list of strings"),
        (["a", None], ["A", "B"], "text 1 is a NoneType"),
        (["a", "b"], ["A"], "one entry for each of the 2 texts"),
        (["a", "b"], ["A", float("nan")], "entry 1 is nan"),
        (["a", "b"], ["A", "A"], "one author"),
        (["a", "?!"], ["A", "B"], "by B hold no words"),
        ([], [], "no known texts"),
    ],
)
def test_bad_input_names_its_cause(texts, authors, cause):
    with pytest.raises(auctor.AuctorError, match=cause):
        LinearAttributor().fit(texts, authors)
