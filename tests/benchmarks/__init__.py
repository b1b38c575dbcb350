"""The parts of tests/benchmark.py. Nothing here is a test."""
