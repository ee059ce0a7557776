"""The teacher network: a residual tower with global pooling, as a function of one flat vector.

It has no normalisation layers, so each convolution fuses with its bias, skip and ReLU in training
as well as in play, and averaging or copying the weights is one operation.
"""

import math
from dataclasses import dataclass
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

FEATURES = 32
"""The bits that features.rs gives each point. The lowest marks the candidate moves."""
CHANCES = 3
"""Win, loss and draw, for the side to move."""
HEAD = 64
HIDDEN = 128
PADDED = 8
"""Outputs are padded to this width, which keeps every tensor aligned for the tensor cores."""


class FusedConvolution(torch.autograd.Function):
    """relu(convolution + bias + skip) in one cuDNN kernel, for which PyTorch has no gradient."""

    @staticmethod
    def forward(ctx: Any, x: Tensor, weight: Tensor, bias: Tensor, skip: Tensor | None) -> Tensor:
        one, padding = [1, 1], [weight.shape[-1] // 2] * 2
        if skip is None:
            y = torch.cudnn_convolution_relu(x, weight, bias, one, padding, one, 1)
        else:
            y = torch.cudnn_convolution_add_relu(x, weight, skip, 1, bias, one, padding, one, 1)
        ctx.save_for_backward(x, weight, y)
        return y

    @staticmethod
    def backward(ctx: Any, *gradients: Tensor) -> tuple[Tensor | None, ...]:
        x, weight, y = ctx.saved_tensors
        one, padding = [1, 1], [weight.shape[-1] // 2] * 2
        inner = torch.ops.aten.threshold_backward(gradients[0], y, 0)
        wanted = [ctx.needs_input_grad[0], True, False]
        of_x, of_weight, _ = torch.ops.aten.convolution_backward(
            inner, x, weight, None, one, padding, one, False, [0, 0], 1, wanted
        )
        # As a matrix product, the sum over the batch is several times faster than PyTorch's own.
        summed = inner.new_ones(PADDED, len(x)) @ inner.permute(0, 2, 3, 1).flatten(1)
        of_bias = summed[0].view(-1, len(weight)).sum(0)
        return of_x, of_weight, of_bias, inner if ctx.needs_input_grad[3] else None


def convolve(x: Tensor, weight: Tensor, bias: Tensor, skip: Tensor | None = None) -> Tensor:
    """A convolution and its ReLU. The weights are stored channels last."""
    weight = weight.permute(0, 3, 1, 2)
    if x.is_cuda:
        y: Tensor = FusedConvolution.apply(x, weight, bias, skip)  # type: ignore[no-untyped-call]
        return y
    y = functional.conv2d(x, weight, bias, padding="same")
    return (y if skip is None else y + skip).relu()


def pool(x: Tensor) -> Tensor:
    """Each channel's mean, again scaled by the frame's size, and its maximum."""
    mean = x.mean((2, 3))
    return torch.cat([mean, mean * (x.shape[-1] - 15) / 5, x.amax((2, 3))], 1)


@dataclass(frozen=True)
class Network:
    """The tower's shape."""

    blocks: int
    channels: int

    def layers(self) -> dict[str, tuple[int, ...]]:
        """The shape of each layer's weights, outputs first. The tower's come first."""
        wide = self.channels
        return {f"tower{i}": (wide, 3, 3, wide) for i in range(2 * self.blocks)} | {
            "stem": (wide, 3, 3, FEATURES),
            "gather": (HEAD // 2, 1, 1, wide),
            "spread": (wide, 3 * HEAD // 2),
            "head": (HEAD, 1, 1, wide),
            "policy": (PADDED, HEAD),
            "hidden": (HIDDEN, 3 * HEAD),
            "value": (PADDED, HIDDEN),
        }

    def size(self) -> int:
        """How many weights and biases the network has."""
        return sum(math.prod(shape) + shape[0] for shape in self.layers().values())

    def tower(self, flat: Tensor) -> Tensor:
        """The start of a flat vector, seen as the tower's stack of matrices."""
        shape = (2 * self.blocks, self.channels, 9 * self.channels)
        return flat[: math.prod(shape)].view(shape)

    def initial_weights(self) -> Tensor:
        """He's initialisation, with each block close to the identity. All biases come last."""
        quiet = {"spread", "policy", "value"} | {f"tower{2 * i + 1}" for i in range(self.blocks)}
        layers = self.layers()
        weights = [
            torch.randn(math.prod(shape))
            * math.sqrt(2 / math.prod(shape[1:]))
            * (0.1 if name in quiet else 1)
            for name, shape in layers.items()
        ]
        return torch.cat([*weights, torch.zeros(sum(shape[0] for shape in layers.values()))])

    def unpack(self, flat: Tensor) -> dict[str, tuple[Tensor, Tensor]]:
        """Each layer's weights and bias."""
        layers = self.layers()
        shapes = layers.values()
        parts = flat.split([math.prod(shape) for shape in shapes] + [shape[0] for shape in shapes])
        return {
            name: (parts[i].view(shape), parts[len(layers) + i])
            for i, (name, shape) in enumerate(layers.items())
        }

    def __call__(self, flat: Tensor, words: Tensor) -> tuple[Tensor, Tensor]:
        """The logits of the moves and of the chances, for a batch of frames of feature words."""
        layers, side = self.unpack(flat), math.isqrt(words.shape[1])
        masks = 1 << torch.arange(8, dtype=torch.uint8, device=words.device)
        bits = (words.view(torch.uint8).unsqueeze(-1) & masks).bool().to(flat.dtype)
        x = convolve(bits.view(-1, side, side, FEATURES).permute(0, 3, 1, 2), *layers["stem"])
        for block in range(self.blocks):
            inner = convolve(x, *layers[f"tower{2 * block}"])
            if block == self.blocks // 2:
                summary = pool(convolve(x, *layers["gather"]))
                x = x + functional.linear(summary, *layers["spread"])[:, :, None, None]
            x = convolve(inner, *layers[f"tower{2 * block + 1}"], x)
        x = convolve(x, *layers["head"])
        moves = functional.linear(x.permute(0, 2, 3, 1), *layers["policy"])[..., 0].flatten(1)
        hidden = functional.linear(pool(x), *layers["hidden"]).relu()
        chances = functional.linear(hidden, *layers["value"])[:, :CHANCES]
        return moves.float().masked_fill(words & 1 == 0, -1e4), chances.float()

    def answer(self, flat: Tensor, words: Tensor) -> Tensor:
        """For each frame of feature words, the logits of the moves and then the chances."""
        moves, chances = self(flat, words)
        return torch.cat([moves, chances.softmax(1)], 1)
