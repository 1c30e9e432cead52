import pytest
from site_support import Site, small_course


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    """One running site for the tests that only add learners to it."""
    folder = tmp_path_factory.mktemp("site")
    with Site(folder, small_course(folder), "--attempts", 3, "--max-upload", 30) as running:
        yield running
