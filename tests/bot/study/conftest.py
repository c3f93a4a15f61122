import pytest

from bot.study.collect.store import Study
from tests.bot.study.support import design


@pytest.fixture
def study(tmp_path):
    return Study.create(tmp_path / "study.sqlite", design(), "{}", seed=1)
