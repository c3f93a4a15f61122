import pytest

from tests.release.workspace import RELEASES, Workspace


@pytest.fixture(scope="session")
def workspaces(tmp_path_factory):
    """One for each release, shared so that the shipped agents are trained once."""
    return {release: Workspace(release, tmp_path_factory.mktemp("user")) for release in RELEASES}
