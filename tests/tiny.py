"""Settings that make every method quick and free of downloads, for whatever loops over all of them."""

import string
import tempfile
from functools import cache
from itertools import product
from pathlib import Path

from auctor.languages import load_pack

_FOLDER = tempfile.TemporaryDirectory(prefix="auctor-tiny-")
_SETTINGS = {
    "cnn-fusion": "epochs=2,vector_size=8,most_keywords=48,pipeline=none",
    "transformer": "epochs=1,batch_size=64",
    "hybrid": "epochs=1,batch_size=64,k=10,families=surface,pipeline=none,wordnet=none",
}


@cache
def tiny_encoder(kind="bert", **sizes):
    """The folder of an encoder with random weights, as `save_pretrained` writes it."""
    import tokenizers
    import transformers

    from auctor.features.encoders.building import building

    pieces = [*string.ascii_lowercase, *map("".join, product("bcdlmnprstz", "aeiou"))]
    words = ["[UNK]", "[PAD]", "[CLS]", "[SEP]", *string.punctuation, *pieces, *load_pack("en").function_words]
    vocabulary = {word: at for at, word in enumerate(dict.fromkeys([*words, *(f"##{piece}" for piece in pieces)]))}
    tokenizer = tokenizers.Tokenizer(tokenizers.models.WordPiece(vocabulary))
    tokenizer.normalizer = tokenizers.normalizers.BertNormalizer()
    tokenizer.pre_tokenizer = tokenizers.pre_tokenizers.BertPreTokenizer()
    tokenizer.post_processor = tokenizers.processors.BertProcessing(("[SEP]", 3), ("[CLS]", 2))
    small = {"hidden_size": 24, "num_hidden_layers": 1, "num_attention_heads": 1, "intermediate_size": 24}
    small |= {"vocab_size": len(vocabulary), "max_position_embeddings": 130, "pad_token_id": 1}
    folder = Path(tempfile.mkdtemp(dir=_FOLDER.name), "tiny-encoder")
    with building():
        config = transformers.AutoConfig.for_model(kind, **small | sizes)
        transformers.AutoModel.from_config(config).save_pretrained(folder)
        transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer, pad_token="[PAD]").save_pretrained(folder)
    return folder


def tiny(method, encoder=None):
    """A method's name with its settings, as `--method` takes it."""
    if method in ("transformer", "hybrid"):
        return f"{method}:{_SETTINGS[method]},encoder={encoder or tiny_encoder()}"
    return f"{method}:{_SETTINGS[method]}" if method in _SETTINGS else method
