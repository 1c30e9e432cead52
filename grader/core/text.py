"""Keeping text that a learner chose short and inert."""

import re

# Control characters, direction overrides and lone surrogates: all but newline and tab.
_UNPRINTABLE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str, limit: int | None = None) -> str:
    """Cut `text` to `limit` characters and spell out those that a terminal would obey."""
    if limit is not None and len(text) > limit:
        text = text[:limit] + "…"
    return _UNPRINTABLE.sub(lambda match: ascii(match[0])[1:-1], text)


def listed(words: list[str]) -> str:
    """Join as in a sentence: "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def power(exponent: int) -> str:
    """Write a power of n: n, n², n³."""
    if exponent < 2:
        return "n" if exponent == 1 else "1"
    return "n" + str(exponent).translate(str.maketrans("0123456789", "⁰¹²³⁴⁵⁶⁷⁸⁹"))
