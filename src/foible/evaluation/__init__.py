"""Scenarios that test characters, in three layers."""
