"""The full-screen front end."""

from cli.options import Options


def run(options: Options) -> int:
    """Hold the terminal until the user leaves. A Trouble that ends the command itself is raised."""
    from cli.screen.terminal import run_in_terminal

    return run_in_terminal(options)
