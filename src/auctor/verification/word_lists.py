"""Function-word lists that a profile can ask for by name."""

from pathlib import Path

from auctor.corpus.decoding import decode
from auctor.corpus.faults import blaming
from auctor.errors import AuctorError
from auctor.text.function_words import function_words
from auctor.verification.case import Case
from auctor.verification.habits import WordList

# Romanian. Table 2 of Boriceanu and Dinu's study of Eminescu's journalism, after Dinu et al. (2012). The paper speaks
# of 109 words and prints 118, one of them twice.
_EMINESCU = """
și în să se cu o la nu a ce mai din pe un că ca mă fi care era lui fără ne pentru el ar dar îl tot am mi însă într cum
când toate al după până decât ei nici numai dacă eu avea fost le sau spre unde unei atunci mea prin ai atât au chiar
cine iar noi sunt acum ale are asta cel fie fiind peste această cele face fiecare nimeni încă între aceasta aceea acest
acestei avut ceea cât da făcut noastră poate acestui alte celor cineva către lor unui altă ați dintre doar foarte unor
vă aceste astfel avem aveți cei ci deci este suntem va vom vor de cari
"""
NAMED = {"eminescu": _EMINESCU}


def word_list(name: str | None, case: Case) -> WordList:
    """A named list, the words in a file, or for None the language's own."""
    if name is None:
        entries = list(function_words(case.preparer.pack, case.index.texts[case.own]))
    elif name in NAMED:
        entries = NAMED[name].split()
    elif Path(name).is_file():
        with blaming(name):
            entries = decode(Path(name).read_bytes(), None).replace(",", " ").lower().split()
    else:
        raise AuctorError(f"function_words must be {', '.join(NAMED)} or a file of words, not {name!r}")
    if len((listed := WordList(case.preparer.prepare(entries).texts)).names) < 2:
        raise AuctorError(f"function_words: {name or 'the known text'} has fewer than two words to rank")
    return listed
