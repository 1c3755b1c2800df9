"""Asks a model for cards, and for what an event changes in one."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from inspect import iscoroutinefunction
from typing import Any, TypedDict, Unpack, overload

from foible.card import CharacterCard, CharacterCardDiff
from foible.compose.sketch import Aftermath, Sketch, sketch_unlike, suits
from foible.config import Settings, load_settings
from foible.errors import InputError, NoValidAnswer
from foible.llm.connect import open_model
from foible.llm.model import Message, Model, Request
from foible.templates import render
from foible.world.names import fold

MAX_TEXT_LENGTH = 20_000

_NAMES_SHOWN = 8
_REJECTED = "that card was rejected: write a different one"


class Options(TypedDict, total=False):
    """The keyword arguments of `compose_characters`."""

    retries: int
    max_validations: int
    """fabricatio's way to count: the tries, which are the retries and one more."""
    validator: Callable[[CharacterCard], object]
    """Rejects a card by returning False, or by a `ValueError` or an `assert`, which the model is told."""
    post_process: Callable[[CharacterCard], CharacterCard | None]
    setting: str
    taken: Iterable[str]
    """Names that no new character may have."""
    on_done: Callable[[str, CharacterCard | NoValidAnswer], None]
    """Called with each requirement and its outcome, as soon as there is one."""
    temperature: float
    concurrency: int
    timeout: float
    seed: int
    model: Model | str
    base_url: str
    api_key: str
    settings: Settings


class CharacterCompose:
    """A mixin with no state of its own. None means that no valid answer came; any other fault raises."""

    @overload
    async def compose_characters(
        self, requirements: str, **options: Unpack[Options]
    ) -> CharacterCard | None: ...

    @overload
    async def compose_characters(
        self, requirements: list[str], **options: Unpack[Options]
    ) -> list[CharacterCard | None]: ...

    async def compose_characters(
        self, requirements: str | list[str], **options: Unpack[Options]
    ) -> CharacterCard | list[CharacterCard | None] | None:
        """A card for a requirement, or a cast in the order of a list, with no two of one name."""
        if isinstance(requirements, str):
            return (await _Casting(options).cast([requirements]))[0]
        return await _Casting(options).cast(list(requirements))

    async def propose_diff(
        self, card: CharacterCard, event: str, **options: Unpack[Options]
    ) -> CharacterCardDiff | None:
        """What the event would change. `card.apply` is sure to accept it."""
        asking = _Asking.by(options)
        event = _usable(event, "an event")
        small = asking.model.steerable and suits(event)
        template = "built-in/propose_card_diff_small" if small else "built-in/propose_card_diff"
        form: type[Aftermath | CharacterCardDiff] = Aftermath if small else CharacterCardDiff

        def as_diff(answer: Aftermath | CharacterCardDiff) -> CharacterCardDiff:
            return answer.diff(event) if isinstance(answer, Aftermath) else answer

        def fits(answer: Aftermath | CharacterCardDiff) -> None:
            _approve(card.apply(as_diff(answer)), options)

        data = {**card.model_dump(), "card": card.as_prompt(asking.settings), "event": event}
        request = asking.request(template, data, options.get("temperature", 0.3))
        try:
            return as_diff(await asking.model.extract(request, form, retries=asking.retries, validate=fits))
        except NoValidAnswer:
            return None


@dataclass(frozen=True)
class _Asking:
    settings: Settings
    model: Model
    retries: int

    @staticmethod
    def by(options: Options) -> "_Asking":
        for name in options.keys() - Options.__optional_keys__:
            raise TypeError(f"unexpected keyword argument {name!r}")
        for name in ("validator", "post_process", "on_done"):
            if iscoroutinefunction(options.get(name)):
                raise TypeError(f"{name} must be a plain function, not an async one")
        given: dict[str, Any] = {k: v for k, v in options.items() if k in Settings.model_fields}
        model = None if isinstance(given.get("model"), str) else given.pop("model", None)
        if "max_validations" in options:
            given["retries"] = options["max_validations"] - 1
        retries = given.pop("retries", None)
        base = options.get("settings")
        settings = Settings(**(dict(base) | given)) if base else load_settings(**given)
        return _Asking(
            settings, model or open_model(settings), settings.retries if retries is None else retries
        )

    def request(self, template: str, data: dict[str, Any], temperature: float) -> Request:
        prompt = Message("user", render(template, data, self.settings))
        return Request("", (prompt,), max_tokens=900, temperature=temperature, seed=self.settings.seed)


class _Casting:
    """One call's requests, and the names that they have used up."""

    def __init__(self, options: Options) -> None:
        self._options = options
        self._asking = _Asking.by(options)
        taken = options.get("taken", ())
        self._taken = {_name_key(name): name for name in ([taken] if isinstance(taken, str) else taken)}

    async def cast(self, requirements: list[str]) -> list[CharacterCard | None]:
        import asyncio

        waiting = iter([(index, _usable(text, "a requirement")) for index, text in enumerate(requirements)])
        cards: list[CharacterCard | None] = [None] * len(requirements)

        async def work() -> None:
            for index, requirement in waiting:
                outcome: CharacterCard | NoValidAnswer
                try:
                    outcome = cards[index] = await self._compose(requirement, index)
                except NoValidAnswer as failure:
                    outcome = failure
                if on_done := self._options.get("on_done"):
                    on_done(requirement, outcome)

        at_once = 1 if self._asking.model.steerable else self._asking.settings.concurrency
        try:
            async with asyncio.TaskGroup() as workers:
                for _ in range(min(at_once, len(requirements))):
                    workers.create_task(work())
        except ExceptionGroup as faults:
            raise faults.exceptions[0] from faults.exceptions[0].__cause__
        return cards

    async def _compose(self, requirement: str, index: int) -> CharacterCard:
        asking, accepted = self._asking, []
        recent = list(self._taken.values())[-_NAMES_SHOWN:]
        data = {"requirement": requirement, "setting": self._options.get("setting", ""), "taken": recent}
        small = asking.model.steerable and suits(requirement)
        template = "built-in/compose_character_small" if small else "built-in/compose_character"
        form: type[Sketch | CharacterCard] = sketch_unlike(recent, requirement) if small else CharacterCard

        def admit(answer: Sketch | CharacterCard) -> None:
            accepted.append(self._admit(answer.card() if isinstance(answer, Sketch) else answer))

        request = asking.request(template, data, self._options.get("temperature", 0.7 if small else 0.9))
        if request.seed is not None:
            request = replace(request, seed=request.seed + 100 * index)
        await asking.model.extract(request, form, retries=asking.retries, validate=admit)
        return accepted[-1]

    def _admit(self, card: CharacterCard) -> CharacterCard:
        _approve(card, self._options)
        if post_process := self._options.get("post_process"):
            card = post_process(card) or card
            if not isinstance(card, CharacterCard):
                raise TypeError(f"post_process must return a card or None, not a {type(card).__name__}")
            CharacterCard.model_validate(card.model_dump())
        if _name_key(card.name) in self._taken:
            raise ValueError(f"the name {card.name!r} is taken: choose quite a different one")
        self._taken[_name_key(card.name)] = card.name
        return card


def _approve(card: CharacterCard, options: Options) -> None:
    try:
        approved = (validator := options.get("validator")) is None or validator(card) is not False
    except AssertionError as failure:
        raise ValueError(str(failure) or _REJECTED) from None
    if not approved:
        raise ValueError(_REJECTED)


def _name_key(name: str) -> str:
    return fold(name) or name


def _usable(text: str, what: str) -> str:
    if not isinstance(text, str) or not text.strip():
        raise InputError(f"{what} must be some text")
    if len(text) > MAX_TEXT_LENGTH:
        raise InputError(f"{what} may have {MAX_TEXT_LENGTH:,} characters, and this has {len(text):,}")
    return text.strip()
