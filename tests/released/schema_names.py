"""Prints each key and each named value of the scene schema on standard input, a kind of object a line."""

import json
import sys
from collections.abc import Iterator
from typing import Any


def values(node: Any) -> Iterator[str]:
    if isinstance(node, dict):
        yield from (value for value in node.get("enum", []) if isinstance(value, str))
        node = list(node.values())
    if isinstance(node, list):
        for child in node:
            yield from values(child)


def names(schema: dict[str, Any]) -> dict[str, list[str]]:
    """For example `{"fog": ["mode", "mode=exp"]}`."""
    kinds = {"scene": schema} | schema["definitions"]
    return {
        kind: [
            name
            for key, node in table["properties"].items()
            for name in [key, *(f"{key}={value}" for value in dict.fromkeys(values(node)))]
        ]
        for kind, table in kinds.items()
    }


if __name__ == "__main__":
    for kind, listed in names(json.load(sys.stdin)).items():
        print(kind, *listed)
