"""Serves the routes that list, teach, run, rename, forget, import and export phrases."""

import asyncio

from fastapi import APIRouter, Request

from lampd.api.web.bodies import checked, parse_json, read_json, read_text
from lampd.api.web.buttons import refuse_names_in_use
from lampd.api.web.schemas import Done, Json, PhraseBody, RenamePhraseBody, TeachBody, documented
from lampd.daemon.pipeline import Pipeline
from lampd.daemon.work_limit import WorkLimit
from lampd.errors import BadInput, NotFound
from lampd.lamp.phrases.file import MAX_FILE_BYTES, exported, phrases_in
from lampd.lamp.phrases.phrase import Phrase, phrase_key
from lampd.lamp.reading import NeedsModel, Reading
from lampd.lamp.resolver.phrases.routines import out_of_context
from lampd.understand.meaning import Meaning, MeaningFrame
from lampd.understand.request_text import check_request
from lampd.understand.time_values import Selector

_MAX_AT_ONCE = 8
_FILE_BODY = {"requestBody": {"content": {"application/json": {"schema": {"type": "object"}}}}}


def phrase_routes(pipeline: Pipeline) -> APIRouter:
    router = APIRouter(prefix="/phrases", tags=["Phrases and routines"])
    work, session = WorkLimit(_MAX_AT_ONCE, "changes of phrases"), pipeline.session
    # Each change is worked out from the phrases as they stand, so they take turns.
    in_order = asyncio.Lock()

    def named(name: str) -> Phrase:
        if phrase := session.performer.phrases.get(phrase_key(name)):
            return phrase
        raise NotFound(f'No phrase is called "{name[:60]}".')

    async def change(frame: MeaningFrame) -> Done:
        """It is no request in words, so it is not journalled and the lamp asks nothing back."""

        def resolved() -> Reading | NeedsModel:
            meaning = session.reader.phrases.completed(Meaning(frames=(frame,)), now, may_ask=False)
            return pipeline.composer.resolver.read(meaning.frames, now)

        with work.slot():
            async with in_order:
                await pipeline.until_parser_settled()
                now = out_of_context(session.situation())
                read = await asyncio.to_thread(resolved)
                assert isinstance(read, Reading)
                if not read.actions:
                    raise BadInput(read.remark)
                return Done(reply=(await pipeline.act(*read.actions)).reply)

    @router.get("", summary="The taught and learnt phrases, as a file to import")
    async def export() -> Json:
        return exported(session.performer.phrases.values())

    @router.post("", summary="Teach a phrase, or change it", openapi_extra=documented(TeachBody))
    async def teach(request: Request) -> Done:
        body = checked(TeachBody, await read_json(request))
        name, text = check_request(body.name), check_request(body.text)
        if not body.replace and (old := session.performer.phrases.get(phrase_key(name))):
            refuse_names_in_use("phrase", [old.name])
        return await change(MeaningFrame(operation="teach", name=name, text=text))

    @router.post("/run", summary="Do what a phrase means", openapi_extra=documented(PhraseBody))
    async def run(request: Request) -> Done:
        phrase = named(checked(PhraseBody, await read_json(request)).name)
        with work.slot():
            frame = MeaningFrame(operation="routine", name=phrase.name)
            entry = await pipeline.do(Meaning(frames=(frame,)), wait=False)
        return Done(success=not entry.is_unmet, reply=entry.reply)

    @router.post("/rename", summary="Rename a phrase", openapi_extra=documented(RenamePhraseBody))
    async def rename(request: Request) -> Done:
        body = checked(RenamePhraseBody, await read_json(request))
        if (phrase := named(body.name)).learnt:
            raise BadInput("Only a taught phrase can be renamed.")
        which = Selector(names=(phrase.name,))
        return await change(
            MeaningFrame(operation="rename", which=which, name=check_request(body.to))
        )

    @router.post("/forget", summary="Forget a phrase", openapi_extra=documented(PhraseBody))
    async def forget(request: Request) -> Done:
        phrase = named(checked(PhraseBody, await read_json(request)).name)
        return await change(MeaningFrame(operation="unlearn", name=phrase.name))

    @router.post("/import", summary="Add a file's phrases", openapi_extra=_FILE_BODY)
    async def import_file(request: Request) -> Json:
        with work.slot():
            text = await read_text(request, MAX_FILE_BYTES)
            phrases = await asyncio.to_thread(lambda: phrases_in(parse_json(text)))
            async with in_order:
                await pipeline.until_parser_settled()
                now = session.situation()
                read = await asyncio.to_thread(session.reader.phrases.importing, phrases, now)
                reply = (await pipeline.act(*read.actions)).reply
        stored = await pipeline.until_stored()
        return {"success": True, "imported": len(phrases), "stored": stored, "reply": reply}

    return router
