"""Estimators: functions from arrays and tables to immutable results."""
