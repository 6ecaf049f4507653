"""Files, tables and Python objects to documents."""

from auctor.corpus.documents import Corpus, Document
from auctor.corpus.reading import Source, read_corpus, read_partitions

__all__ = ["Corpus", "Document", "Source", "read_corpus", "read_partitions"]
