"""The parts of `tools/fit_evaluator.py`."""
