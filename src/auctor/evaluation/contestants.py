"""The methods to be compared, each under the name that the result gives it."""

from collections.abc import Iterable, Iterator
from itertools import islice, product

from auctor.attribution import Attributor
from auctor.errors import AuctorError
from auctor.methods import ATTRIBUTORS, make_estimator, method_name
from auctor.text.preparation import Preparation

Methods = str | Attributor | Iterable[str | Attributor]

_MOST_METHODS = 100


def name_methods(methods: Methods, vary: str | Iterable[str], default: str) -> dict[str, Attributor]:
    """`vary` holds lines such as "penalty=1,2,4". Every method is tried with every combination of their values."""
    listed = [methods] if isinstance(methods, str) or not isinstance(methods, Iterable) else list(methods)
    choices = product(*map(_settings, [vary] if isinstance(vary, str) else vary))
    named: dict[str, Attributor] = {}
    for method, settings in product(listed or [default], islice(choices, _MOST_METHODS + 1)):
        if len(named) == _MOST_METHODS:
            raise AuctorError(f"at most {_MOST_METHODS} methods can be compared in one run")
        if isinstance(method, Attributor) and not settings:
            name = _name_of(method)
        elif isinstance(method, str):
            name = method = method + (("," if ":" in method else ":") + ",".join(settings)) * bool(settings)
        else:
            raise AuctorError(f"method must be a name, or an attributor if vary is not given, not {method!r}")
        while name in named:
            name += "'"
        named[name] = make_estimator(method, ATTRIBUTORS)
    return named


def _settings(line: str) -> Iterator[str]:
    key, _, values = str(line).partition("=")
    if not key or not all(values.split(",")):
        raise AuctorError(f"vary is written key=value,value, such as penalty=0.5,2, not {line!r}")
    return (f"{key}={value}" for value in values.split(","))


def _name_of(method: Attributor) -> str:
    defaults = type(method)().parameters()
    changed = ",".join(f"{key}={value}" for key, value in method.parameters().items() if value != defaults[key])
    return method_name(method) + f":{changed}" * bool(changed)


def check_methods(methods: dict[str, Attributor], preparation: Preparation, *, calibrate: bool) -> None:
    for name, method in methods.items():
        if method.preparation not in (None, preparation):
            raise AuctorError(
                f"{name}: texts are prepared once for all methods, so give evaluate those options instead"
            )
        if not calibrate and not hasattr(method, "make_classifier"):
            raise AuctorError(
                f"{name} has no separate classifier, so it needs texts and calibration; try another, such as smo"
            )
