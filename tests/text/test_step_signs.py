import re

from hypothesis import given, settings
from hypothesis import strategies as st

from auctor.text.steps import replacing, run_steps

LETTERS = "a ёеαש\u037f\u0380\u07ff\u0800č—\xa0😀"


@given(st.text(LETTERS), st.sampled_from(re.sub("[a ]", "", LETTERS)))
@settings(derandomize=True, deadline=None, max_examples=300)
def test_a_step_is_never_skipped_when_its_sign_is_there(text, sign):
    assert run_steps([replacing("sign", {sign: "x"})], text)[0] == text.replace(sign, "x")
