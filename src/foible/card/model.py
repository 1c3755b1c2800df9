"""The card, and the diff that changes it."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, Self

from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    StringConstraints,
    ValidationError,
    ValidationInfo,
    field_validator,
)

from foible.card import checkpoints
from foible.errors import InputError

if TYPE_CHECKING:
    from foible.config import Settings

Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1)]
Roles = Annotated[list[Text], Field(min_length=1)]
Metric = dict[str, int | float]


class _Persistent(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False, validate_assignment=True, defer_build=True)
    checkpoint_kind: ClassVar[str]

    def persist(self, path: str | Path) -> Path:
        """Save a checkpoint in a folder, made if need be, or as a `.json` file. Returns the file."""
        data = self.model_dump(mode="json")
        self._checked(data, "it cannot be saved")
        return checkpoints.save(self.checkpoint_kind, data, path)

    @classmethod
    def from_persistent(cls, path: str | Path) -> Self:
        """Load a checkpoint, or the latest one in a folder."""
        data = checkpoints.load(cls.checkpoint_kind, path)
        return cls._checked(data, f"{path} does not hold a valid {cls.checkpoint_kind}")

    @classmethod
    def from_latest_persistent(cls, folder: str | Path, name: str | None = None) -> Self | None:
        """The latest checkpoint in a folder, or the latest of one character. None if there is none."""
        saved = map(cls.from_persistent, checkpoints.newest_first(cls.checkpoint_kind, folder))
        return next((each for each in saved if name in (None, getattr(each, "name", None))), None)

    @classmethod
    def _checked(cls, data: object, otherwise: str) -> Self:
        try:
            return cls.model_validate(data)
        except ValidationError as error:
            problem = error.errors()[0]
            field = ".".join(map(str, problem["loc"][:2]))
            cause = problem["msg"].removeprefix("Value error, ").removeprefix(f"{field} ")
            raise InputError(f"{otherwise}: {field}: {cause}") from None


# These two have no docstrings, since those would be sent to a model with every schema.
class CharacterCardDiff(_Persistent):
    model_config = ConfigDict(extra="forbid")
    checkpoint_kind = "CharacterCardDiff"

    reason: Text
    name: Text | None = None
    roles: Roles | None = None
    activated_role: Text | None = None
    look: Text | None = None
    act: Text | None = None
    want: Text | None = None
    flaw: Text | None = None
    where: Text | None = None
    condition: Text | None = None
    mood: Text | None = None
    metric: Metric | None = None


class CharacterCard(_Persistent):
    checkpoint_kind = "CharacterCard"

    name: Text
    roles: Roles
    activated_role: Text
    look: Text
    act: Text
    want: Text
    flaw: Text
    where: Text
    condition: Text
    mood: Text
    metric: Metric = Field(default_factory=dict)

    # A rule on the two fields, not on the model, so that a refused assignment changes nothing.
    @field_validator("roles", "activated_role")
    @classmethod
    def _plays_one_of_its_roles(cls, value: Any, info: ValidationInfo) -> Any:
        card = info.data | {str(info.field_name): value}
        if "roles" in card and "activated_role" in card and card["activated_role"] not in card["roles"]:
            raise ValueError(
                f"activated_role {card['activated_role']!r} must be one of the roles {card['roles']}"
            )
        return value

    @field_validator("metric", mode="before")
    @classmethod
    def _null_is_empty(cls, metric: object) -> object:
        return {} if metric is None else metric

    def __eq__(self, other: object) -> bool:
        return self.name == other.name if isinstance(other, CharacterCard) else NotImplemented

    def __hash__(self) -> int:
        return hash(self.name)

    def apply(self, diff: CharacterCardDiff) -> Self:
        """A new card with the diff's fields. `metric` merges, and the result is validated as a whole."""
        changed = diff.model_dump(exclude={"reason"}, exclude_none=True)
        metric = self.metric | (diff.metric or {})
        return self._checked(
            self.model_dump() | changed | {"metric": metric}, "the diff does not fit the card"
        )

    def as_prompt(self, settings: "Settings | None" = None) -> str:
        from foible.config import load_settings
        from foible.templates import render

        settings = settings or load_settings()
        return render(settings.render_character_card_template, self.model_dump(), settings)


def dump_card(*cards: CharacterCard) -> str:
    """The cards as prompts, one after another."""
    from foible.config import load_settings

    settings = load_settings()
    return "\n".join(card.as_prompt(settings) for card in cards)
