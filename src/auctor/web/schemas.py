"""Describes a result's JSON for OpenAPI, from the record's own fields."""

from dataclasses import is_dataclass
from functools import cache
from typing import Any, get_args, get_origin, get_type_hints

from pydantic import create_model


@cache
def schema_of(kind: Any) -> Any:
    """A record's `to_dict` writes a named tuple as an object, where pydantic would expect an array."""
    if get_origin(kind) is tuple:
        return list[schema_of(get_args(kind)[0])]  # type: ignore[misc]
    if not (is_dataclass(kind) or hasattr(kind, "_fields")):
        return kind
    fields: dict[str, Any] = {name: (schema_of(hint), ...) for name, hint in get_type_hints(kind).items()}
    return create_model(kind.__name__, **fields)
