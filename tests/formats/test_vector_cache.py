import os

import numpy as np
import pytest

from whichone import ModelError
from whichone.agent.demo import sample_photo
from whichone.formats.vector_cache import remembered_vectors


@pytest.mark.parametrize("lost", [1, 1000, 4096, 10_000])
def test_a_cut_off_store_is_refused_and_not_read_as_zeros(lost, tmp_path):
    store, photo = tmp_path / "pictures.sqlite", sample_photo()
    remembered_vectors([photo], lambda _: np.ones(4000), store)
    assert remembered_vectors([photo], pytest.fail, store)[photo].sum() == 4000
    os.truncate(store, store.stat().st_size - lost)
    with pytest.raises(ModelError, match=r"pictures\.sqlite: .* Delete it"):
        remembered_vectors([photo], pytest.fail, store)
