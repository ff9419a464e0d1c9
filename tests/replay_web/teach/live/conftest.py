import pytest

from tests.replay_web.teach.classes.school import School


@pytest.fixture
def school(new_client):
    return School(new_client)
