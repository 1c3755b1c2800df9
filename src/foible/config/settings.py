"""Every option, with its default. The manual is docs/settings.md."""

import dataclasses
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from pydantic import BaseModel, ConfigDict, Field, InstanceOf, SecretStr, field_validator, model_validator

from foible.config.mind_options import MIND_OPTIONS, merged
from foible.mind.rules import DEFAULT_RULES, MindRules

Template = str | Path
"""A name to look for in the template folders, or the path of a `.hbs` file."""


class Settings(BaseModel):
    model_config = ConfigDict(
        frozen=True,
        defer_build=True,
        extra="forbid",
        allow_inf_nan=False,
        hide_input_in_errors=True,
        coerce_numbers_to_str=True,
    )

    model: str | None = None
    base_url: str | None = None
    api_key: SecretStr | None = None
    appraiser: Literal["local", "llm"] | None = None
    timeout: float = Field(default=60.0, gt=0, le=3600)
    retries: int = Field(default=2, ge=0, le=10)
    concurrency: int = Field(default=8, ge=1, le=1024)
    prompt_budget: int | None = Field(default=None, gt=0)
    seed: int | None = None
    judge_model: str | None = None
    judge_base_url: str | None = None

    templates: Path | None = None
    repos: dict[str, Path] = {}
    homes: tuple[str, ...] = ()
    token: SecretStr | None = None
    trusted: tuple[Path, ...] = ()

    render_character_card_template: Template = "built-in/render_character_card"
    mind_system_prompt_template: Template = "built-in/mind_system_prompt"
    mind_threat_analysis_template: Template = "built-in/mind_threat_analysis"
    mind_fulfill_analysis_template: Template = "built-in/mind_fulfill_analysis"
    mind_bias_judgment_template: Template = "built-in/mind_bias_judgment"
    mind_impact_analysis_template: Template = "built-in/mind_impact_analysis"
    mind_diamonds_template: Template = "built-in/mind_diamonds_analysis"
    mind_suffering_template: Template = "built-in/mind_suffering_analysis"
    mind_style_extraction_template: Template = "built-in/mind_style_extraction"

    # Worked out from the options and from where they came. No source can set these.
    mind_rules: InstanceOf[MindRules] = Field(default_factory=lambda: DEFAULT_RULES, repr=False)
    template_folders: tuple[Path, ...] = ()
    """The `templates` folders found beside the settings files."""
    strange_server: bool = False
    """A file in the current folder chose a base URL: it must not be sent a provider's usual key."""

    @model_validator(mode="before")
    @classmethod
    def _gather_mind_options(cls, options: dict[str, Any]) -> dict[str, Any]:
        given = {
            MIND_OPTIONS[name]: merged(name, None, options[name]) for name in options.keys() & MIND_OPTIONS
        }
        if not given:
            return options
        others = {name: value for name, value in options.items() if name not in MIND_OPTIONS}
        return others | {"mind_rules": dataclasses.replace(DEFAULT_RULES, **given)}

    @field_validator("appraiser", mode="before")
    @classmethod
    def _in_any_case(cls, word: object) -> object:
        return word.strip().lower() if isinstance(word, str) else word

    @field_validator("base_url", "judge_base_url")
    @classmethod
    def _is_a_web_address(cls, url: str | None) -> str | None:
        if url and not url.lower().startswith(("http://", "https://")):
            raise ValueError("it must start with http:// or https://")
        return url

    if not TYPE_CHECKING:  # Hidden, so that mypy still reports a misspelt attribute.

        def __getattr__(self, name):
            if name in MIND_OPTIONS:
                return getattr(self.mind_rules, MIND_OPTIONS[name])
            return super().__getattr__(name)


OPTIONS = frozenset(
    Settings.model_fields.keys() - {"mind_rules", "template_folders", "strange_server"}
).union(MIND_OPTIONS)
