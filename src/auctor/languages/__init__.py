"""A language is data: word lists, an alphabet and a few conventions."""

from auctor.languages.detection import detect_language
from auctor.languages.loading import built_in_codes, load_pack
from auctor.languages.pack import CONNECTOR_KINDS, PRONOUN_KINDS, UNDETERMINED, LanguagePack

__all__ = [
    "CONNECTOR_KINDS",
    "PRONOUN_KINDS",
    "UNDETERMINED",
    "LanguagePack",
    "built_in_codes",
    "detect_language",
    "load_pack",
]
