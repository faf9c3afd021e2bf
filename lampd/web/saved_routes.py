"""The scenes that people have saved."""

from fastapi import APIRouter

from lampd.pipeline import Pipeline


def saved_routes(pipeline: Pipeline) -> APIRouter:
    return APIRouter(prefix="/saved", tags=["Saved scenes"])
