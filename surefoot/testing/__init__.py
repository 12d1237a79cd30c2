"""A conformance suite for domains: call `assert_conforms` from a test, on small puzzles."""

from surefoot.testing.conformance import assert_conforms

__all__ = ["assert_conforms"]
