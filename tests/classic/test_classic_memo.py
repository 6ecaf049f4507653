import time

import pytest

from auctor import parallel
from auctor.features.memo import remembered, remembering


class Work(list):
    def __call__(self, texts):
        self += texts
        time.sleep(0.005)
        return [text.upper() for text in texts]


def test_work_is_done_once_for_each_kind_and_forgotten_afterwards():
    work = Work()
    with remembering():
        assert remembered("one", ["a", "b", "a"], work) == ["A", "B", "A"]
        with remembering():
            assert remembered("one", ["c", "b"], work) == ["C", "B"]
        remembered("one", ["c"], work)
        remembered("other", ["a"], work)
    remembered("one", ["b"], work)
    assert work == ["a", "b", "c", "a", "b"]


def test_threads_share_the_work():
    work, batches = Work(), ["abc", "cba", "bcd", "da"] * 3
    with remembering(), parallel.threads(4):
        found = parallel.each(lambda batch: "".join(remembered("kind", list(batch), work)), batches)
    assert (found, sorted(work)) == ([batch.upper() for batch in batches], list("abcd"))


def test_a_failure_is_not_remembered():
    with remembering():
        with pytest.raises(ZeroDivisionError):
            remembered("kind", ["a"], lambda texts: [1 / 0])
        assert remembered("kind", ["a"], Work()) == ["A"]
