"""The home page, the health check and the OpenAPI document."""

from flask import Blueprint, render_template
from pydantic import RootModel
from sqlalchemy import select

from replay_web.platform.http.api import endpoint
from replay_web.platform.http.lanes import slow
from replay_web.platform.http.models import Answer
from replay_web.platform.serving.first_compile import is_compiling
from replay_web.platform.storage.database import db
from schemas.reading import Json

blueprint = Blueprint("home", __name__)


class OpenApiDocument(RootModel[Json]):
    """An OpenAPI 3.1 document."""


class Health(Answer):
    ok: bool


class ServerStatus(Answer):
    #: Whether the solver is being compiled. Requests that need it wait meanwhile.
    compiling: bool


@blueprint.get("/")
def page() -> str:
    return render_template("home/home.html")


@blueprint.get("/api/v1/openapi.json")
@slow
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


@blueprint.get("/api/v1/status")
@endpoint()
def status() -> ServerStatus:
    """Whether the server is still preparing itself, as it does once after an install."""
    return ServerStatus(compiling=is_compiling())
