"""Semicliques, their ranking, tagging and evaluation."""
