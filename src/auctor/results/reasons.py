"""Serialises the reasons of an inconclusive answer or segment for JSON and CSV."""

from collections.abc import Iterable

from auctor.results.decision import Reason


def serialize_reasons(reasons: Iterable[Reason]) -> list[dict[str, str]]:
    return [{"code": code, "message": message, "remedy": remedy} for code, message, remedy in reasons]


def build_reason_columns(reasons: tuple[Reason, ...]) -> dict[str, str | None]:
    """Each column has one item per reason, joined by "; ", or None if `reasons` is empty."""
    codes, messages, remedies = map("; ".join, zip(*reasons, strict=True)) if reasons else (None, None, None)
    return {"reasons": messages, "remedies": remedies, "reason_codes": codes}
