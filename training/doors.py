"""The door network. It looks out through an opening, and says whether an arrow there points in or out."""

from layers import convolution, cross_entropy, levelled
from torch import Tensor, nn, stack

SIDE_PX = 64
TRUTH_SHAPE = (1, 1, 2)


class Doors(nn.Module):
    """Each square of 16 px gives two logits, and the greatest of each is the answer."""

    def __init__(self) -> None:
        super().__init__()
        self.body = nn.Sequential(
            convolution(3, 16, 4, 2),
            convolution(16, 24, 4, 2),
            convolution(24, 24),
            convolution(24, 32, 4, 2),
            convolution(32, 40, 4, 2),
        )
        self.head = nn.Conv2d(40, 2, 1)

    def forward(self, pixels: Tensor) -> Tensor:
        answer: Tensor = self.head(self.body(levelled(pixels)))
        return answer


def network() -> nn.Module:
    return Doors()


def turned(pixels: Tensor, truth: Tensor, flips: list[int], *, transposed: bool) -> tuple[Tensor, Tensor]:
    """The way out is always to the right, so only up and down may change places."""
    return pixels.flip(2) if transposed else pixels, truth


def losses(answer: Tensor, truth: Tensor) -> Tensor:
    greatest = answer.amax((2, 3), keepdim=True)
    return stack([cross_entropy(greatest[:, way], truth[:, way] / 255) for way in range(2)], 1)
