"""Answers and rolling results with given decisions, independent of the rule that makes decisions."""

from auctor.results.attribution import Answer, Candidate, Evidence, Passage
from auctor.results.decision import ATTRIBUTED, CLOSE_CANDIDATES, INCONCLUSIVE, NONE_OF_THESE, TOO_SHORT
from auctor.results.rolling import Rolling, Segment, Window

REASONS = (TOO_SHORT, CLOSE_CANDIDATES)
# The attributed probability is low and the inconclusive one high, to expose code that derives a decision from them.
PROBABILITIES = {ATTRIBUTED: (0.4, 0.15, 0.45), INCONCLUSIVE: (0.9, 0.06, 0.04), NONE_OF_THESE: (0.1, 0.05, 0.85)}
SEGMENT_WORDS = 1000


def build_answer(decision, **overrides):
    top_probability, second_probability, unknown_probability = PROBABILITIES[decision]
    return Answer(
        id="a.txt",
        author="Ana" if decision == ATTRIBUTED else None,
        unknown_probability=unknown_probability,
        ranking=(Candidate("Ana", top_probability), Candidate("Bo", second_probability)),
        unlisted_probability=0.0,
        words=300,
        evidence=Evidence("Ana", "Bo", (), (Passage("so it goes", 1.0),)),
        note=None,
        decision=decision,
        reasons=REASONS if decision == INCONCLUSIVE else (),
    )._replace(**overrides)


def build_rolling(*decisions):
    """One segment and one window per decision. Ana is the top candidate throughout."""
    windows, segments = [], []
    for index, decision in enumerate(decisions):
        answer, bounds = build_answer(decision), (index * SEGMENT_WORDS, (index + 1) * SEGMENT_WORDS)
        windows.append(Window(*bounds, PROBABILITIES[decision][:2], answer.unknown_probability, decision))
        segments.append(Segment(*bounds, answer.author, answer.probability, "It was", decision, "Ana", answer.reasons))
    return Rolling("a.txt", len(decisions) * SEGMENT_WORDS, ("Ana", "Bo"), tuple(windows), tuple(segments))
