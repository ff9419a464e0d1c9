"""The real worker process, under real servers."""

import time

import pytest

from tests.reviewing import upload


@pytest.mark.both_databases
def test_two_restarted_servers_finish_what_was_left_waiting(
    client, serve, database_url, won_record
):
    paths = [f"/api/v1/records/{upload(client, each)}/review" for each in (None, won_record)]
    assert [client.post(path).json["stage"] for path in paths] == ["waiting"] * 2
    for _ in range(2):
        serve(env={"HUAPAI_DATABASE_URL": database_url})
    patience = time.monotonic() + 300
    while {client.get(path).json["stage"] for path in paths} != {"done"}:
        assert time.monotonic() < patience
        time.sleep(0.2)
