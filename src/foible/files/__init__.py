"""Worlds as folders of YAML. Every spelling that real files use becomes one model here."""
