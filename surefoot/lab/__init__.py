"""Benchmarks, comparisons and audits."""
