"""The edge network. It sees a lattice straightened at 16 px a cell, and answers for each post, edge and cell."""

import torch
from layers import convolution, cross_entropy, levelled
from torch import Tensor, nn
from torch.nn import functional

SIDE_PX = 136
TRUTH_SHAPE = (17, 17, 4)
NOT_ASKED = 128
# An edge's answers are wall, hidden and how far aside its wall lies. A cell's are nothing, number, inside and misfit.
WEIGHTS = (8.0, 5.0, 3.0, 1.5)
ASIDE = 2
ASIDE_WEIGHT = 0.5
# The answer for a wall that lies a whole cell aside.
ASIDE_SCALE = 16.0


class Edges(nn.Module):
    """The first tile of 8 px holds a post. Each answer but one is a logit."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(
            convolution(3, 16, 4, 2), convolution(16, 32, 4, 2), convolution(32, 32), convolution(32, 48, 4, 2)
        )
        self.near, self.far, self.last = (convolution(48, 48) for _ in range(3))
        self.to_cells = convolution(48, 56, 2, 2)
        self.context = nn.ModuleList(convolution(56, 56, dilation=dilation) for dilation in (1, 2))
        self.style = convolution(56, 56, 1)
        self.gain, self.offset = (nn.ConvTranspose2d(56, 48, 2, 2) for _ in range(2))
        self.head = nn.Conv2d(48, 4, 1)

    def forward(self, pixels: Tensor) -> Tensor:
        tiles = self.stem(levelled(pixels))
        tiles = tiles + self.near(tiles)
        cells = self.to_cells(tiles)
        for layer in self.context:
            cells = cells + layer(cells)
        # What the cells nearby look like says what counts as a wall in this maze.
        cells = cells + self.style(functional.avg_pool2d(cells, 7, 1, 3, count_include_pad=False))
        # These two have other weights for a post, an edge and a cell, and so tell each tile what it is.
        tiles = tiles * torch.sigmoid(self.gain(cells)) + self.offset(cells)
        tiles = tiles + self.far(tiles)
        answer: Tensor = self.head(tiles + self.last(tiles))
        return answer


def network() -> nn.Module:
    return Edges()


def turned(pixels: Tensor, truth: Tensor, flips: list[int], *, transposed: bool) -> tuple[Tensor, Tensor]:
    """The last row and column of posts are there so that a flipped sample also begins with one."""
    pixels, truth = pixels.flip(flips)[..., :-8, :-8], truth.flip(flips)[..., :-1, :-1]
    for axis in flips:
        mirrored = truth[:, ASIDE, 1::2, ::2] if axis == 3 else truth[:, ASIDE, ::2, 1::2]
        # Bytes wrap round, which mirrors them about NOT_ASKED.
        mirrored.neg_()
    return (pixels.transpose(2, 3), truth.transpose(2, 3)) if transposed else (pixels, truth)


def losses(answer: Tensor, truth: Tensor) -> Tensor:
    asked = (truth != NOT_ASKED).float()
    # A reading never rests on the outermost tiles, which see only half of what is round them.
    asked[..., :2, :] *= 0.2
    asked[..., :, :2] *= 0.2
    asked[..., -1, :] *= 0.2
    asked[..., :, -1] *= 0.2
    lies_aside = asked[:, ASIDE].clone()
    lies_aside[:, 1::2, 1::2] = 0
    asked[:, ASIDE] -= lies_aside
    parts = [cross_entropy(answer[:, i], truth[:, i] / 255, weight * asked[:, i]) for i, weight in enumerate(WEIGHTS)]
    aside = (truth[:, ASIDE] - NOT_ASKED) * (ASIDE_SCALE / 256)
    error = functional.smooth_l1_loss(answer[:, ASIDE], aside, reduction="none")
    return torch.stack([*parts, (ASIDE_WEIGHT * error * lies_aside).mean((1, 2))], 1)
