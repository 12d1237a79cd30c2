"""Exact judges of steps, answers and certificates. They import nothing else of ours."""
