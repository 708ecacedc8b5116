"""What a person or a script touches."""

__version__ = "1.0.0"
