"""What the networks share."""

from typing import Protocol

import torch
from torch import Tensor, nn
from torch.nn import functional


class Task(Protocol):
    """A network's samples, and how it is scored on them."""

    SIDE_PX: int
    TRUTH_SHAPE: tuple[int, int, int]

    def network(self) -> nn.Module: ...

    def turned(self, pixels: Tensor, truth: Tensor, flips: list[int], *, transposed: bool) -> tuple[Tensor, Tensor]: ...

    def losses(self, answer: Tensor, truth: Tensor) -> Tensor: ...


def convolution(inputs: int, outputs: int, size: int = 3, stride: int = 1, dilation: int = 1) -> nn.Module:
    padding = dilation * (size - stride) // 2
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, padding, dilation, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(inplace=True),
    )


def levelled(pixels: Tensor) -> Tensor:
    """Log light less its local mean, over its local spread, so that shadow, tint and faint ink mostly cancel."""

    def nearby(blocks: Tensor, side: int) -> Tensor:
        coarse = functional.avg_pool2d(blocks, side, 1, side // 2, count_include_pad=False)
        return functional.interpolate(coarse, scale_factor=16, mode="bilinear")

    light = torch.log(pixels + 20.0)
    light = light - nearby(functional.avg_pool2d(light, 16), 3)
    return light / (nearby(functional.avg_pool2d(light.abs(), 16).mean(1, keepdim=True), 5) * 1.2 + 0.04)


def cross_entropy(logits: Tensor, truth: Tensor, weight: Tensor | float = 1.0) -> Tensor:
    """For each sample, the mean over its places."""
    return (functional.binary_cross_entropy_with_logits(logits, truth, reduction="none") * weight).flatten(1).mean(1)
