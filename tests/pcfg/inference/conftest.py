import pytest

from rigidcat._runtime import jit
from rigidcat.pcfg.inference.charts import chart
from rigidcat.pcfg.inference.kernels import arrays, beams, inside, lanes, outside, planning


@pytest.fixture
def narrow_strips(request, plain_kernels, monkeypatch):
    """Give plain kernels two lanes, so that sentences short enough for brute force have strips."""
    if "either_way" in request.fixturenames:
        request.getfixturevalue("either_way")
    if jit._plain_seconds < 0:
        for module in (arrays, beams, chart, inside, lanes, outside, planning):
            monkeypatch.setattr(module, "LANES", 2)
