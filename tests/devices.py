"""Several tabs of one browser, and requests that are sent at the same moment."""

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier


def cookie_of(client):
    return client.get_cookie("huapai").value


def with_cookie(new_client, value):
    """A client that holds a copy of a cookie, as a request that is already on its way does."""
    client = new_client()
    client.set_cookie("huapai", value)
    return client


def at_once(*requests):
    """Each request's answer, when all are started together on threads of their own."""
    barrier = Barrier(len(requests))

    def run(request):
        barrier.wait(timeout=60)
        return request()

    with ThreadPoolExecutor(len(requests)) as pool:
        return list(pool.map(run, requests))
