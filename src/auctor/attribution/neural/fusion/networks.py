"""A branch's convolutional network, and the two ways of fusing the branches."""

import math

import torch
from torch import Tensor, nn
from torch.nn import functional

from auctor.attribution.neural.fusion.layers import Block, Layers

_KEY_SIZE = 16


class _Convolution(nn.Module):
    """On rows one unit high with the channels last, which on a CPU is nearly twice as fast as `Conv1d`."""

    def __init__(self, channels: int, block: Block) -> None:
        super().__init__()
        self.block = block
        self.weight = nn.Parameter(
            torch.randn(block.filters, channels, block.width) / math.sqrt(channels * block.width)
        )
        self.bias = nn.Parameter(torch.zeros(block.filters))

    def extra_repr(self) -> str:
        return str(self.block)

    def length_after(self, length: int) -> int:
        return math.ceil((length + 1 - self.block.width % 2) / self.block.pool_width)

    def forward(self, maps: Tensor) -> Tensor:
        weight, window = self.weight[:, :, None].to(memory_format=torch.channels_last), (1, self.block.pool_width)
        maps = functional.conv2d(maps, weight, self.bias, padding=(0, self.block.width // 2))
        if self.block.pooling == "max":  # both activations rise, so pooling first gives the same with less work
            return self._activate(functional.max_pool2d(maps, window, ceil_mode=True))
        return functional.avg_pool2d(self._activate(maps), window, ceil_mode=True)

    def _activate(self, maps: Tensor) -> Tensor:
        """The sigmoid is centred and given a slope of 1. That suits the scale of the first weights."""
        return maps.relu() if self.block.activation == "relu" else (maps.sigmoid() - 0.5) * 4


class Cnn(nn.Module):
    def __init__(self, layers: Layers, length: int, author_count: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.layers, self.dropout, self.blocks, channels = layers, nn.Dropout(dropout), nn.Sequential(), 1
        for block in layers:
            self.blocks.append(convolution := _Convolution(channels, block))
            channels, length = block.filters, convolution.length_after(length)
        self.output = nn.Linear(channels * length, author_count)

    def forward(self, values: Tensor) -> Tensor:
        """The outputs have mean 0: the loss does not settle their level, so it would be noise to the fusion."""
        outputs = self.output(self.blocks(self.dropout(values)[:, None, None]).flatten(1))
        return outputs - outputs.mean(dim=1, keepdim=True)


class Fusion(nn.Module):
    """Each branch is a token: its outputs followed by its training precision for each author.

    Both ways of fusing start as the mean of the branches' outputs, and learn from there.
    """

    precisions: Tensor

    def __init__(self, precisions: Tensor, *, attends: bool) -> None:
        super().__init__()
        branch_count, author_count = precisions.shape
        self.register_buffer("precisions", precisions)
        self.attends, size = attends, 2 * author_count
        outputs_alone = torch.eye(size, author_count)
        if attends:
            self.query, self.key = nn.Linear(size, _KEY_SIZE), nn.Linear(size, _KEY_SIZE)
            for weight in self.query.parameters():
                nn.init.zeros_(weight)
            self.value, self.classifier = nn.Parameter(torch.eye(size)), nn.Parameter(outputs_alone)
        else:
            self.classifier = nn.Parameter(outputs_alone.repeat(branch_count, 1, 1) / branch_count)
        self.bias = nn.Parameter(torch.zeros(author_count))

    def parts(self, outputs: Tensor) -> tuple[Tensor, Tensor]:
        """For each text and branch, its share of the attention, and what it adds to each author's logit."""
        tokens = torch.cat((outputs, self.precisions.expand_as(outputs)), dim=2)
        if not self.attends:
            shares = torch.full_like(outputs[:, :, 0], 1 / outputs.shape[1])
            return shares, torch.einsum("tbv,bva->tba", tokens, self.classifier)
        attention = (self.query(tokens) @ self.key(tokens).mT / math.sqrt(_KEY_SIZE)).softmax(dim=2)
        shares = attention.mean(dim=1)  # the fused vector is the mean of the three attended tokens
        return shares, shares[:, :, None] * (tokens @ self.value @ self.classifier)

    def forward(self, values: Tensor) -> Tensor:
        return self.parts(values)[1].sum(dim=1) + self.bias
