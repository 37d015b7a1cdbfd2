"""The finder. For every fourth pixel it says whether a maze is there, of what kind and pitch, and what lies on it."""

import math

import torch
from layers import convolution, cross_entropy, levelled
from torch import Tensor, nn
from torch.nn import functional

SIDE_PX = 160
TRUTH_SHAPE = (40, 40, 12)
INSIDE, COVERED, MARKER, GRIDDED, WOVEN, LIGHT_WALLS, PITCH_X, PITCH_Y, PHASE_X, PHASE_Y, HAS_PHASE, LEGIBLE = range(12)


class Finder(nn.Module):
    """A U-Net. It gives the first six of the truths above as logits, two log pitches, and each phase as an arrow."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(convolution(3, 16, 4, 2), convolution(16, 32, 4, 2), convolution(32, 32))
        self.middle = nn.Sequential(convolution(32, 64, 2, 2), convolution(64, 64))
        self.coarse = convolution(64, 80, 2, 2)
        self.context = nn.ModuleList(convolution(80, 80, dilation=dilation) for dilation in (1, 2, 3))
        self.to_middle, self.middle_again = nn.ConvTranspose2d(80, 64, 2, 2), convolution(64, 64)
        self.to_fine, self.fine_again = nn.ConvTranspose2d(64, 32, 2, 2), convolution(32, 40)
        self.head = nn.Conv2d(40, 12, 1)
        # Covers and markers are rare, which would otherwise take many steps to learn.
        self.head.bias = nn.Parameter(torch.tensor([-1.0, -4.0, -6.0, 1.0, -3.0, -1.0] + [0.0] * 6))

    def forward(self, pixels: Tensor) -> Tensor:
        fine = self.fine(levelled(pixels))
        middle = self.middle(fine)
        coarse = self.coarse(middle)
        for layer in self.context:
            coarse = coarse + layer(coarse)
        middle = self.middle_again(middle + self.to_middle(coarse))
        answer: Tensor = self.head(self.fine_again(fine + self.to_fine(middle)))
        return answer


def network() -> nn.Module:
    return Finder()


def turned(pixels: Tensor, truth: Tensor, flips: list[int], *, transposed: bool) -> tuple[Tensor, Tensor]:
    pixels, truth = pixels.flip(flips), truth.flip(flips)
    for axis in flips:
        phase = PHASE_X if axis == 3 else PHASE_Y
        truth[:, phase] = 255 - truth[:, phase]
    if transposed:
        order = [*range(PITCH_X), PITCH_Y, PITCH_X, PHASE_Y, PHASE_X, HAS_PHASE, LEGIBLE]
        pixels, truth = pixels.transpose(2, 3), truth.transpose(2, 3)[:, order]
    return pixels, truth


def losses(answer: Tensor, truth: Tensor) -> Tensor:
    shares = truth / 255
    inside, legible = shares[:, INSIDE], shares[:, LEGIBLE]
    # A small maze counts for nearly as much as a large one.
    within, phased = (mask / (mask.mean((1, 2), keepdim=True) + 0.15) for mask in (inside, shares[:, HAS_PHASE]))
    pitch = truth[:, PITCH_X : PITCH_Y + 1] / 28 - 4.5
    pitch_error = functional.smooth_l1_loss(answer[:, 6:8], pitch, reduction="none", beta=0.1).mean(1)
    angle = (truth[:, PHASE_X : PHASE_Y + 1] + 0.5) * (math.tau / 256)
    arrows = torch.stack([angle.cos(), angle.sin()], 2).flatten(1, 2)
    phase_error = ((answer[:, 8:] - arrows).square().sum(1) + 0.02).sqrt() - 0.14
    parts = [
        cross_entropy(answer[:, INSIDE], inside, 3.0),
        cross_entropy(answer[:, COVERED], shares[:, COVERED], 1 + 3 * legible),
        cross_entropy(answer[:, MARKER], shares[:, MARKER], 30 * legible),
        cross_entropy(answer[:, GRIDDED], shares[:, GRIDDED], 0.4 * within),
        cross_entropy(answer[:, WOVEN], shares[:, WOVEN], 0.4 * within),
        cross_entropy(answer[:, LIGHT_WALLS], shares[:, LIGHT_WALLS], 0.15 * within),
        (pitch_error * within * (truth[:, PITCH_X] > 0)).mean((1, 2)),
        (phase_error * phased).mean((1, 2)),
    ]
    return torch.stack(parts, 1)
