"""The API for programs: a saved model and a saved watch list answer at once, and keep nothing."""

import inspect
import os
import secrets
from collections import defaultdict
from collections.abc import Callable, Coroutine, Sequence
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from anyio import CapacityLimiter, to_thread
from fastapi import FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.routing import APIRoute
from pydantic import Field, ValidationError
from pydantic_core import to_json

import auctor
from auctor import parallel
from auctor.results.attribution import Answer
from auctor.results.decision import DEFAULT_FALSE_ATTRIBUTION_RATE, DecisionPolicy
from auctor.results.linking import FALSE_LINK_RATE, MIN_WORDS, TOP, Linking
from auctor.web.batching import Batcher
from auctor.web.options import NOT_BLANK, Closed, FalseAttributionRate, FalseLinkRate, MinWords, Name, Strict
from auctor.web.sample import sample_collection
from auctor.web.schemas import schema_of
from auctor.web.watching import CurrentWatchList

if TYPE_CHECKING:
    from auctor.storage import Model
    from auctor.tasks.watch import WatchList

type ModelSource = str | os.PathLike[str] | Model | None
type WatchListSource = str | os.PathLike[str] | WatchList | None

# Anything longer would hold up the others in its batch.
_LONGEST_COMMENT, _LONGEST_ACCOUNT = 20_000, 200_000


class Comment(Strict):
    text: Annotated[str, Field(pattern=NOT_BLANK, description="The text itself.", examples=["Well, I told you so."])]
    id: Annotated[Name | int, Field(description="Comes back with the answer.")] = "1"
    closed: Closed = False
    false_attribution_rate: FalseAttributionRate = DEFAULT_FALSE_ATTRIBUTION_RATE
    top: Annotated[int, Field(ge=2, description="How many candidates the ranking lists.")] = 10


class NewAccount(Strict):
    account: Annotated[Name, Field(description="The new account's name.", examples=["newcomer"])]
    posts: Annotated[list[str], Field(min_length=1, description="Its posts.", examples=[["One post.", "Another."]])]
    top: Annotated[int, Field(ge=1, description="How many of the watched accounts to list.")] = TOP
    false_link_rate: FalseLinkRate = FALSE_LINK_RATE
    min_words: MinWords = MIN_WORDS


class _LeanRoute(APIRoute):
    """From JSON straight to the endpoint's one argument and back, at half the cost of FastAPI's general way."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        (parameter,) = inspect.signature(self.endpoint).parameters.values()

        async def handle(request: Request) -> Response:
            try:
                body = parameter.annotation.model_validate_json(await request.body())
            except ValidationError as fault:
                raise RequestValidationError([one | {"loc": ("body", *one["loc"])} for one in fault.errors()]) from None
            return Response(to_json(await self.endpoint(body)), media_type="application/json")

        return handle


def add_routes(app: FastAPI, model: ModelSource, watch_list: WatchListSource) -> None:
    loaded = auctor.load_model(model) if isinstance(model, str | os.PathLike) else model
    watched = None if watch_list is None else CurrentWatchList(watch_list)

    def answer(comments: Sequence[Comment]) -> list[dict[str, Any]]:
        assert loaded is not None
        return _answers(loaded, comments)

    def compare(accounts: Sequence[NewAccount]) -> list[dict[str, Any]]:
        assert watched is not None
        return _links(watched, accounts)

    batcher, account_batcher, turns = Batcher(answer), Batcher(compare), CapacityLimiter(parallel.thread_count())
    # The first answer loads, and may compile, all that answering needs.
    if loaded is not None:
        answer([Comment(text=text) for text in sample_collection().corpus("questioned").texts])
    if watched is not None:
        stranger = NewAccount(account=secrets.token_hex(), posts=sample_collection().corpus("questioned").texts)
        compare([stranger])

    async def attribute(comment: Comment) -> dict[str, Any]:
        """Needs `auctor serve --model FILE`. The answer is one of the `results` of `auctor attribute --format json`.

        `author` is null unless `decision` is "attributed". An "inconclusive" answer excludes nobody, and has `reasons`.
        """
        if loaded is None:
            raise HTTPException(404, "this server has no model; start it with --model FILE")
        if len(comment.text) > _LONGEST_COMMENT:
            return (await to_thread.run_sync(answer, [comment], limiter=turns))[0]
        return await batcher.ask(comment)

    async def link(account: NewAccount) -> dict[str, Any]:
        """Needs `auctor serve --watch-list FILE`. The answer is that of `auctor link --against FILE --format json`."""
        if watched is None:
            raise HTTPException(404, "this server has no watch list; start it with --watch-list FILE")
        if sum(map(len, account.posts)) > _LONGEST_ACCOUNT:
            return (await to_thread.run_sync(compare, [account], limiter=turns))[0]
        return await account_batcher.ask(account)

    add = partial(app.router.add_api_route, methods=["POST"], tags=["For programs"], route_class_override=_LeanRoute)
    add("/api/attribute", attribute, summary="Which of the model's authors wrote it?", response_model=schema_of(Answer))
    add("/api/link", link, summary="Does this account write like a watched one?", response_model=schema_of(Linking))


def _answers(model: Model, comments: Sequence[Comment]) -> list[dict[str, Any]]:
    groups, answers = defaultdict(list), dict[int, Answer]()
    for index, comment in enumerate(comments):
        policy = DecisionPolicy(comment.closed, comment.false_attribution_rate)
        groups[policy, min(comment.top, len(model.attributor.classes_))].append(index)
    for (policy, top), indices in groups.items():
        texts, ids = [comments[index].text for index in indices], [str(comments[index].id) for index in indices]
        with parallel.threads(1):  # starting threads would take longer than the work
            group_answers, _ = model.attributor.answer(texts, ids, policy=policy, top=top)
        answers.update(zip(indices, group_answers, strict=True))
    return [answers[index].to_dict() for index in range(len(comments))]


def _links(watched: CurrentWatchList, accounts: Sequence[NewAccount]) -> list[dict[str, Any]]:
    from auctor.tasks.link import Newcomer, link_each

    try:
        watch_list = watched.get()
    except auctor.AuctorError as fault:  # its message names a path of the server's
        raise HTTPException(503, "the watch list's file is gone or damaged") from fault
    with parallel.threads(1):  # a second would mostly wait for the interpreter's lock
        return [one.to_dict() for one in link_each([Newcomer(**vars(one)) for one in accounts], watch_list)]
