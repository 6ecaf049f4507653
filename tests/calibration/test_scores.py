import numpy as np
from scipy.special import softmax

from auctor.calibration.scores import (
    ScoreModel,
    compress_scores,
    compute_odds_factors,
    compute_softmax,
    interpolate_length,
)
from auctor.calibration.trials import HeldOutTexts


def build_normal_trials(author_count, text_count, lead):
    rng = np.random.default_rng(0)
    writers, words = rng.integers(author_count, size=text_count), np.full(text_count, 256)
    scores = rng.normal(size=(text_count, author_count)) + lead * np.eye(author_count)[writers]
    works = np.arange(text_count)
    return HeldOutTexts([""] * text_count, words, writers, works, text_count, scores, scores * np.nan, 256, False)


def test_score_model_recovers_the_posterior_of_normal_scores():
    held_out = build_normal_trials(12, 6000, lead=2.5)
    model, scores = ScoreModel.fit(held_out, 1, np.random.default_rng(0)), held_out.in_set_scores
    shares, _ = compute_softmax(
        compress_scores(scores * model.scales), interpolate_length(held_out.words, model.slopes)
    )
    assert np.abs(shares - softmax(2.5 * scores, axis=1)).max(axis=1).mean() < 0.06


def test_odds_factors_give_the_log_odds_of_the_shares():
    rng = np.random.default_rng(0)
    scores, scales, slopes = rng.normal(size=(20, 5)), rng.uniform(0.5, 2, 5), rng.uniform(0.5, 3, 20)
    pairs = np.argsort(-scores * scales, axis=1)[:, :2]
    terms = np.take_along_axis(scores, pairs, 1) * compute_odds_factors(scores, scales, slopes, pairs)
    shares = np.take_along_axis(compute_softmax(compress_scores(scores * scales), slopes)[0], pairs, 1)
    np.testing.assert_allclose(np.diff(terms), np.diff(np.log(shares)))


def test_pool_passages_never_mixes_groups():
    held_out = build_normal_trials(5, 103, lead=1)
    pools = held_out.pool_passages(held_out.writers != 0, held_out.writers, 4)
    assert len(pools) == (np.bincount(held_out.writers)[1:] // 4).sum()
    assert len(set(pools.ravel().tolist())) == pools.size
    assert (np.ptp(held_out.writers[pools], axis=1) == 0).all()
