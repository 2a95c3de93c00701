"""Every public value to and from JSON, through one strict cattrs converter."""

from rigidcat.serial.document import from_json, load, save, to_json

__all__ = ["from_json", "load", "save", "to_json"]
