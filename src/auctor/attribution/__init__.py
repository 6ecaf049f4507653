"""Estimators that tell which of several authors wrote a text."""

from auctor.attribution.attributor import Attributor
from auctor.attribution.linear import LinearAttributor

__all__ = ["Attributor", "LinearAttributor"]
