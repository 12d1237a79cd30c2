"""Guides: a model behind an OpenAI-compatible endpoint, and offline stand-ins for experiments."""
