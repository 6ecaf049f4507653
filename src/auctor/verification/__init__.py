"""Estimators that tell whether one writer wrote a text."""

from auctor.verification.calibrated import CalibratedVerifier
from auctor.verification.impostors import ImpostorsVerifier
from auctor.verification.lambdag import LambdaGVerifier
from auctor.verification.profile import ProfileVerifier
from auctor.verification.unmasking import UnmaskingVerifier
from auctor.verification.verifier import Verifier

__all__ = [
    "CalibratedVerifier",
    "ImpostorsVerifier",
    "LambdaGVerifier",
    "ProfileVerifier",
    "UnmaskingVerifier",
    "Verifier",
]
