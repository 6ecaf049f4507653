"""The methods, by the names that users give."""

import ast
import os
from collections.abc import Collection, Mapping
from importlib import import_module
from typing import Any

from auctor.errors import AuctorError, require_choice
from auctor.estimator import Estimator

# Where each class lives, so that listing the names imports none of them.
ATTRIBUTORS = {
    "linear": "auctor.attribution.linear:LinearAttributor",
    "delta": "auctor.attribution.delta:DeltaAttributor",
    "ensemble": "auctor.attribution.ensemble:EnsembleAttributor",
    "naive-bayes": "auctor.attribution.classic:NaiveBayesAttributor",
    "smo": "auctor.attribution.classic:SmoAttributor",
    "j48": "auctor.attribution.classic:J48Attributor",
    "lmt": "auctor.attribution.classic:LmtAttributor",
    "cnn-fusion": "auctor.attribution.neural.fusion:FusionAttributor",
    "transformer": "auctor.attribution.neural.transformer:TransformerAttributor",
    "hybrid": "auctor.attribution.neural.hybrid:HybridAttributor",
}
VERIFIERS = {
    "calibrated": "auctor.verification.calibrated:CalibratedVerifier",
    "profile": "auctor.verification.profile:ProfileVerifier",
    "impostors": "auctor.verification.impostors:ImpostorsVerifier",
    "lambdag": "auctor.verification.lambdag:LambdaGVerifier",
    "unmasking": "auctor.verification.unmasking:UnmaskingVerifier",
}
DEFAULT_ATTRIBUTOR, DEFAULT_VERIFIER = "linear", "calibrated"

_WORDS = {"true": True, "false": False, "none": None}


def estimator_class(name: str, choices: Mapping[str, str]) -> Any:
    require_choice("method", name, choices)
    module, class_name = choices[name].split(":")
    return getattr(import_module(module), class_name)


def make_estimator(method: str | Estimator, choices: Mapping[str, str]) -> Any:
    """A new estimator, from one to copy or from a name such as "linear" or "linear:characters=5,penalty=2"."""
    if isinstance(method, Estimator):
        return type(method)(**method.get_params())
    name, _, settings = str(method).partition(":")
    estimator = estimator_class(name, choices)()
    for setting in filter(None, settings.split(",")):
        key, equals, value = setting.partition("=")
        if not equals:
            raise AuctorError(f"a method's settings are written {name}:key=value,key=value, not {method!r}")
        estimator.set_params(**{key.strip().replace("-", "_"): _value(value.strip())})
    return estimator


def configure(estimators: Collection[Estimator], **settings: object) -> None:
    """Give each setting, unless it is None, to those of the estimators that have it."""
    for name, value in settings.items():
        takers = [estimator for estimator in estimators if name in estimator.get_params()]
        if value is not None and not takers:
            methods = " or ".join(dict.fromkeys(map(method_name, estimators)))
            raise AuctorError(f"{name} is not a setting of {methods}; choose a method that has it, such as transformer")
        for estimator in takers if value is not None else ():
            estimator.set_params(**{name: os.fspath(value) if isinstance(value, os.PathLike) else value})


def _value(written: str) -> object:
    try:
        number = ast.literal_eval(written)
    except ValueError, SyntaxError:
        number = None
    return number if isinstance(number, int | float) else _WORDS.get(written.lower(), written)


def method_name(estimator: Estimator) -> str:
    """Its name for users, or where its class lives if it has none."""
    place = f"{type(estimator).__module__}:{type(estimator).__qualname__}"
    return next((name for name, known_place in (ATTRIBUTORS | VERIFIERS).items() if known_place == place), place)
