from pathlib import Path

import numpy as np
import pytest
from PIL import Image


@pytest.fixture
def repository() -> Path:
    return Path(__file__).parents[2]


@pytest.fixture
def photo(repository: Path) -> Path:
    return repository / "test_images/photo.jpg"


@pytest.fixture
def frame(photo: Path) -> np.ndarray:
    """The photo as OpenCV would hold it."""
    return np.array(Image.open(photo))[..., ::-1].copy()
