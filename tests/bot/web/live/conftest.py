from itertools import count

import pytest

from bot.web.archive import open_archive

_databases = count(1)


@pytest.fixture
def archive(tmp_path):
    with open_archive(str(tmp_path / "kept.db")) as opened:
        yield opened


@pytest.fixture(params=["sqlite", "redis"])
def store(request, tmp_path):
    """What --store is given."""
    if request.param == "sqlite":
        return str(tmp_path / "kept.db")
    return f"{request.getfixturevalue('redis_url')}/{next(_databases)}"
