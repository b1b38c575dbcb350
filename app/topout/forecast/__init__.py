"""Forecasts and advice, worked out in other processes."""
