"""Programs for developers: set-up, benchmarks, tournaments and pictures."""
