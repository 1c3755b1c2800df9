"""Every prompt is a Handlebars template that a user can replace."""

from foible.templates.loader import render

__all__ = ["render"]
