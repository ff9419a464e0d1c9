"""The home page, the health check and the OpenAPI document."""

from flask import Blueprint, render_template
from pydantic import RootModel
from sqlalchemy import select

from replay_web.platform.http.api import endpoint
from replay_web.platform.http.models import Answer
from replay_web.platform.storage.database import db
from schemas.reading import Json

blueprint = Blueprint("home", __name__)


class OpenApiDocument(RootModel[Json]):
    """An OpenAPI 3.1 document."""


class Health(Answer):
    ok: bool


@blueprint.get("/")
def page() -> str:
    return render_template("home/home.html")


@blueprint.get("/api/v1/openapi.json")
@endpoint()
def openapi() -> OpenApiDocument:
    """This document."""
    from replay_web.platform.http.openapi import openapi_document  # spectree is slow to import.

    return OpenApiDocument(openapi_document())


@blueprint.get("/healthz")
@endpoint()
def health() -> Health:
    """Whether the server and its database answer."""
    db().execute(select(1))
    return Health(ok=True)
