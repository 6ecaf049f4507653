"""Keeps only the narration, or only what the characters say."""

import re
from functools import partial

from auctor.languages import LanguagePack
from auctor.text.paragraphs import paragraphs
from auctor.text.quotations import quotation_spans
from auctor.text.steps import Step

_COMMON_DASHES = "—–―"


def keeping_step(keep: str, pack: LanguagePack) -> Step:
    return Step("dialogue" if keep == "narration" else "narration", partial(_keep, keep, pack))


def _keep(keep: str, pack: LanguagePack, text: str) -> str:
    """Speeches keep their marks and are a paragraph each; what is left of a paragraph's narration stays together."""
    dashes = (pack.dialogue_dashes or _COMMON_DASHES) + "-"
    parts = [_alternate(" ".join(paragraph.split()), dashes, pack) for paragraph in paragraphs(text)]
    if keep == "dialogue":
        kept = [speech.strip() for pieces in parts for speech in pieces[1::2]]
    else:
        # The dash or comma that leads from a speech into its tag goes with the speech.
        kept = [" ".join(" ".join(piece.lstrip(f"{dashes},. ") for piece in pieces[::2]).split()) for pieces in parts]
    return text if " ".join(kept).split() == text.split() else "\n\n".join(filter(None, kept))


def _alternate(paragraph: str, dashes: str, pack: LanguagePack) -> list[str]:
    """Narration and speech in turn, starting with narration, which may be empty."""
    if paragraph[0] in dashes:
        return ["", *re.split(rf"(?<=[,.!?…:])(?= ?[{re.escape(dashes)}] ?\w)", paragraph)]
    speeches = [(start, end) for start, end in quotation_spans(paragraph, pack) if _is_speech(paragraph[start:end])]
    edges = [0, *(edge for speech in speeches for edge in speech)]
    return [paragraph[start:end] for start, end in zip(edges, [*edges[1:], len(paragraph)], strict=True)]


def _is_speech(quotation: str) -> bool:
    """Not so a “so-called” in the narrator's sentence."""
    return not (quotation[1].islower() and quotation[-2].isalnum()) or quotation.count(" ") >= 3
