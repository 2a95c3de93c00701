"""The `rigidcat` command: arguments in, library calls, text out."""

from rigidcat.cli.group import main

__all__ = ["main"]
