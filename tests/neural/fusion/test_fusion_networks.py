"""The networks against PyTorch's own layers, and the search against a known optimum."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import precision_score

torch = pytest.importorskip("torch")
pytest.importorskip("optuna")

from torch.nn import functional  # noqa: E402

from auctor.attribution.neural.fusion.layers import PAPER_LAYERS  # noqa: E402
from auctor.attribution.neural.fusion.networks import Cnn, Fusion  # noqa: E402
from auctor.attribution.neural.fusion.search import best_layers  # noqa: E402
from auctor.attribution.neural.fusion.teacher import class_precisions  # noqa: E402

MEAN, MAX = functional.avg_pool1d, functional.max_pool1d


def sigmoid(maps):
    return 4 * maps.sigmoid() - 2


TABLE_2 = {
    "statistics": [(5, 8, sigmoid, MEAN, 2), (4, 12, torch.relu, MEAN, 2), (3, 16, sigmoid, MEAN, 2)],
    "keywords": [(15, 12, torch.relu, MAX, 4), (9, 24, torch.relu, MAX, 2), (7, 32, sigmoid, MAX, 2)],
    "vectors": [(20, 18, torch.relu, MAX, 6), (13, 48, torch.relu, MAX, 4), (5, 64, sigmoid, MAX, 2)],
}


def randomised(network):
    torch.manual_seed(0)
    for weight in network.parameters():
        torch.nn.init.normal_(weight, std=0.2)
    return network.double().requires_grad_(False)


@pytest.mark.parametrize("branch", TABLE_2)
@pytest.mark.parametrize("length", [1, 4, 21, 300])
def test_a_branch_is_the_network_of_table_2(branch, length):
    cnn = randomised(Cnn(PAPER_LAYERS[branch], length, 5))
    values = torch.randn(3, length, dtype=torch.float64)
    maps = values[:, None]
    for block, (width, filters, activate, pool, pool_width) in zip(cnn.blocks, TABLE_2[branch], strict=True):
        assert block.weight.shape == (filters, maps.shape[1], width)
        maps = activate(functional.conv1d(maps, block.weight, block.bias, padding=width // 2))
        maps = pool(maps, pool_width, ceil_mode=True)
    expected = cnn.output(maps.flatten(1))
    torch.testing.assert_close(cnn(values), expected - expected.mean(dim=1, keepdim=True))


@pytest.mark.parametrize("attends", [True, False])
def test_fusion_is_self_attention_or_a_layer_on_the_concatenation(attends):
    fusion = randomised(Fusion(torch.linspace(0, 1, 12).reshape(3, 4), attends=attends))
    outputs = 3 * torch.randn(6, 3, 4, dtype=torch.float64)
    tokens = torch.stack([torch.hstack((text, fusion.precisions)) for text in outputs])
    if attends:
        query, key = fusion.query(tokens), fusion.key(tokens)
        fused = functional.scaled_dot_product_attention(query, key, tokens @ fusion.value).mean(dim=1)
        received = functional.scaled_dot_product_attention(query, key, torch.eye(3).double().expand(6, 3, 3))
        torch.testing.assert_close(fusion.parts(outputs)[0], received.mean(dim=1))
    else:
        fused = tokens.flatten(1)
    torch.testing.assert_close(fusion(outputs), fused @ fusion.classifier.reshape(-1, 4) + fusion.bias)


@given(st.lists(st.integers(0, 3), min_size=12, max_size=12))
def test_precision_is_equation_2(said):
    authors = np.arange(12) % 4
    expected = precision_score(authors, said, average=None, zero_division=0)
    np.testing.assert_allclose(class_precisions(np.array(said), authors), expected)


def test_the_search_starts_from_the_paper_and_homes_in(capfd):
    def merit(layers):
        tried.append(layers)
        return -abs(layers[0].width - 4)

    tried = []
    best = best_layers(merit, PAPER_LAYERS["keywords"], 25, seed=0)
    assert (tried[0], len(tried), best[0].width) == (PAPER_LAYERS["keywords"], 26, 4)
    assert np.median([layers[0].width for layers in tried[-10:]]) <= 6  # blind draws have a median of 7 or 8
    assert capfd.readouterr().err == ""
