"""Muon: momentum, with each layer's step made orthogonal. Small networks learn faster by it than by Adam."""

import torch
from torch import Tensor

MOMENTUM = 0.9
WEIGHT_DECAY = 0.03


def orthogonal(step: Tensor) -> Tensor:
    """Newton-Schulz rounds, which bring every singular value near to 1."""
    matrix = step.reshape(len(step), -1).bfloat16()
    matrix = matrix / (matrix.norm() + 1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = 3.4445 * matrix + (-4.775 * gram + 2.0315 * gram @ gram) @ matrix
    return matrix.reshape(step.shape).float()


class Muon:
    def __init__(self, weights: list[Tensor]) -> None:
        self.weights = weights
        self.momenta = [torch.zeros_like(weight) for weight in weights]

    @torch.no_grad()
    def step(self, rate: float) -> None:
        for weight, momentum in zip(self.weights, self.momenta, strict=True):
            if weight.grad is not None:
                momentum.mul_(MOMENTUM).add_(weight.grad)
                weight.mul_(1 - rate * WEIGHT_DECAY).sub_(orthogonal(weight.grad + MOMENTUM * momentum), alpha=rate)
