"""Fine-tunes one encoder with auctor and with the Hugging Face Trainer, which needs accelerate.

    python benchmarks/trainer_side_by_side.py DATA ENCODER [TEXTS_EACH] [EPOCHS]

DATA holds sl-speeches. Each turn is cut to its first sixth and to 200 words, which gives the lengths of comments.
Both sides get the same whole texts in batches of 8. A CPU is timed by the CPU time of one thread, a GPU by the clock.
"""

import sys
import tempfile
import time
from pathlib import Path

import numpy as np
import torch
import transformers
from encoder_scores import Case, subset
from sklearn.metrics import f1_score

from auctor import parallel
from auctor.attribution.neural.head import Head
from auctor.attribution.neural.transformer import TransformerAttributor
from auctor.attribution.neural.tuning import fine_tune
from auctor.features.encoders.fetching import fetch_encoder

AUTHORS, ON_GPU = 5, torch.cuda.is_available()
USUAL = TransformerAttributor()


def now() -> float:
    if ON_GPU:
        torch.cuda.synchronize()
    return time.perf_counter() if ON_GPU else time.process_time()


def with_auctor(name, texts, labels, questioned, epochs):
    """The time includes the pass that gives the last layer its start."""
    encoder, words = fetch_encoder(name, 512), np.array([len(text.split()) for text in texts])

    def vectors(texts):
        return np.array(encoder.vectors(texts), np.float64)

    def head(table):
        return Head.learn(table, labels, words, width=table.shape[1], classes=AUTHORS, k=0, penalty=USUAL.penalty)

    started = now()
    table, schedule = vectors(texts), TransformerAttributor(epochs=epochs)._schedule()
    fine_tune(encoder, head(table), encoder.windows(texts), table, labels, labels < 0, schedule, USUAL.dropout)
    return now() - started, head(vectors(texts)).scores(vectors(questioned)).argmax(axis=1)


def with_trainer(name, texts, labels, questioned, epochs, **settings):
    transformers.set_seed(0)
    tokenizer = transformers.AutoTokenizer.from_pretrained(name)
    model = transformers.AutoModelForSequenceClassification.from_pretrained(name, num_labels=AUTHORS)
    with tempfile.TemporaryDirectory() as folder:
        arguments = transformers.TrainingArguments(
            folder,
            num_train_epochs=epochs,
            per_device_train_batch_size=USUAL.batch_size,
            per_device_eval_batch_size=1,
            learning_rate=USUAL.learning_rate,
            weight_decay=USUAL.weight_decay,
            bf16=ON_GPU and torch.cuda.is_bf16_supported(including_emulation=False),
            save_strategy="no",
            report_to="none",
            disable_tqdm=True,
            **settings,
        )
        rows = [{**tokenizer(text, truncation=True), "label": label} for text, label in zip(texts, labels, strict=True)]
        trainer = transformers.Trainer(model, arguments, train_dataset=rows, processing_class=tokenizer)
        started = now()
        trainer.train()
        seconds = now() - started
        return seconds, trainer.predict([tokenizer(text, truncation=True) for text in questioned])[0].argmax(axis=1)


def with_trainer_by_length(*given):
    return with_trainer(*given, train_sampling_strategy="group_by_length")


def main(data: str, name: str, each: str = "32", epochs: str = "2") -> None:
    known, _, questioned = subset(Path(data), Case("sl-speeches", AUTHORS, int(each), 30, 1200))
    questioned = questioned[questioned.author != ""]
    names, labels = np.unique(known.author, return_inverse=True)
    texts, asked = (
        [" ".join(words[: len(words) // 6 + 1]) for words in part.text.str.split()] for part in (known, questioned)
    )
    sizes = list(map(len, texts))
    print(f"{len(texts)} texts of {np.mean(sizes):.0f} characters (median {np.median(sizes):.0f}, most {max(sizes)})")
    torch.set_num_threads(1)
    for side in (with_auctor, with_trainer, with_trainer_by_length):
        with parallel.threads(1):
            seconds, said = side(name, texts, labels, asked, int(epochs))
        f1 = f1_score(questioned.author, names[said], average="macro")
        print(
            f"{side.__name__}: {len(texts) * int(epochs) / seconds:.2f} texts a second, macro-F1 {f1:.3f}", flush=True
        )


if __name__ == "__main__":
    main(*sys.argv[1:])
