"""From guest to account, on two devices."""

import io
import json
import zipfile
from urllib.parse import urlsplit

from tests.compatibility.samples import BRANCH, LATER_RULES, RECORD
from tests.compatibility.transcript import includes, under

ACCOUNT = {"name": "Lao Wang", "password": "上大人可知礼孔乙己"}
NEW_PASSWORD = "化三千七十土八九子"


def accounts(visit):
    me, phone, guest = visit.visitor(), visit.visitor(), visit.visitor()
    me.make("game", "POST /records", RECORD)
    me("PATCH /account", {"name": "A guest"}, same="name login")
    me.refused("POST /account", ACCOUNT | {"password": "short"})
    me.refused("POST /account", {"name": "Lao Wang"})
    me("POST /account", ACCOUNT | {"unknown": 1}, same="name login")
    me.refused("POST /account", ACCOUNT)
    guest.refused("POST /account", ACCOUNT)
    me("PATCH /account", {"name": "老王"}, same="name login")
    me.refused("PATCH /account", {"name": "x" * 101})

    phone.make("brought", "POST /records", BRANCH)
    phone.refused("POST /account/session", ACCOUNT | {"password": "a wrong one"})
    phone("POST /account/session", ACCOUNT | {"name": "lao wang"}, same="name login")
    phone("GET /records/{game}")
    me("GET /records/{brought}")
    with zipfile.ZipFile(io.BytesIO(me("GET /account/export"))) as export:
        files = [json.loads(export.read(n)) for n in export.namelist() if n.endswith(".json")]
        assert any(includes(file, RECORD) for file in files)
        assert any(name.startswith("data/") for name in export.namelist())
    me.open("/account")

    me.refused("PUT /account/password", {"password": "a wrong one", "new_password": NEW_PASSWORD})
    me("PUT /account/password", {"password": ACCOUNT["password"], "new_password": NEW_PASSWORD})
    phone.refused("GET /records/{game}")
    me("DELETE /account/session")
    me.refused("GET /records/{game}")
    me("POST /account/session", ACCOUNT | {"password": NEW_PASSWORD}, same="name login")
    me.refused("DELETE /account")
    me("DELETE /account", {"password": NEW_PASSWORD})
    me.refused("GET /records/{game}")
    guest("DELETE /account")

    visit.ids["token"] = urlsplit(visit.server.owner_link).path.removeprefix("/owner/")
    visit.visitor().open("/owner/wrong", "/owner/{token}")

    newcomer = visit.visitor()
    newcomer("GET /account", same="name login")
    newcomer("GET /status", types="compiling")
    newcomer("GET /openapi.json", types="openapi paths")
    table = f"people dealing losers_pay extra discarder_pays origin {under('rules', LATER_RULES)}"
    newcomer("GET /my-table", same=table)
    newcomer("PUT /my-table", {"rules": {"preset": "jingzhou"}, "people": 4}, same=table)
    newcomer.refused("PUT /my-table", {"rules": {"seats": 2}, "people": 4})
    newcomer("GET /my-table", same=table)
    newcomer.open("/rules/my-table")
