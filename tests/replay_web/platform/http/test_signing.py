from itsdangerous import URLSafeTimedSerializer

from replay_web.platform.http.signing import read_cookie


def test_a_cookie_that_was_read_before_still_expires_and_needs_its_secret():
    signer = URLSafeTimedSerializer("one")
    cookie = signer.dumps({"user": "a"})
    read_cookie(signer, cookie, 60)["user"] = "changed by a request"
    assert read_cookie(signer, cookie, 60) == {"user": "a"}
    assert read_cookie(signer, cookie, -1) == {}
    assert read_cookie(signer, cookie[1:], 60) == {}
    assert read_cookie(URLSafeTimedSerializer("another"), cookie, 60) == {}
