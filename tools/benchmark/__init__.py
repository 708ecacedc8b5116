"""Measures Deepdraft beside its peers, in one sitting, on loopback. See docs/performance.md."""
