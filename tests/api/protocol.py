"""Checks JSON against the types in `web/src/protocol/`, as far as those files use TypeScript.

Like TypeScript, it allows an object to have more fields than its type names.
"""

import re
from pathlib import Path

_PLAIN = {"string": (str,), "number": (int, float), "boolean": (bool,), "null": (type(None),)}


class _Parser:
    """A type is a tuple of its kind and its parts."""

    def __init__(self, source):
        source = re.sub(r"/\*.*?\*/|^import .*?;", "", source, flags=re.DOTALL | re.MULTILINE)
        self.tokens = re.findall(r'"[^"]*"|\w+|\S', source)[::-1]

    def takes(self, token):
        return self.tokens[-1] == token and bool(self.tokens.pop())

    def declarations(self):
        while self.tokens:
            _export, _kind, name = (self.tokens.pop() for _ in range(3))
            self.takes("=")
            yield name, self.type()
            if self.tokens:
                self.takes(";")

    def type(self):
        self.takes("|")
        shape = self.atom()
        while self.tokens and self.takes("["):
            self.takes("]")
            shape = "list", shape
        if self.tokens and self.takes("&"):
            return "both", shape, self.type()
        return ("either", shape, self.type()) if self.tokens and self.takes("|") else shape

    def atom(self):
        token = self.tokens.pop()
        if token == "{":
            return "object", dict(self.fields())
        if token == "(":
            inside = self.type()
            assert self.takes(")")
            return inside
        if token == "Record":
            assert all(map(self.takes, ["<", "string", ","]))
            values = self.type()
            assert self.takes(">")
            return "record", values
        return ("text", token[1:-1]) if token[0] == '"' else ("name", token)

    def fields(self):
        while not self.takes("}"):
            name, optional = self.tokens.pop(), self.takes("?")
            assert self.takes(":")
            yield name, (self.type(), optional)
            self.takes(";")


TYPES = {
    name: shape
    for file in (Path(__file__).parents[2] / "web/src/protocol").glob("*.ts")
    for name, shape in _Parser(file.read_text("utf-8")).declarations()
}


def fields_of(*path):
    return type_at(*path)[1]


def type_at(name, *keys):
    """As in `type_at("Jobs", "run", "gives")`."""
    shape = TYPES[name]
    for key in keys:
        shape = shape[1][key][0]
    return shape


def faults(value, shape, place="it"):
    """Where a value does not have its type."""
    match shape, value:
        case ("name", name), _ if name not in _PLAIN:
            return faults(value, TYPES[name], place)
        case ("name", name), _ if type(value) in _PLAIN[name]:
            return []
        case ("text", text), _ if value == text:
            return []
        case ("both", one, other), _:
            return faults(value, one, place) + faults(value, other, place)
        case ("either", one, other), _:
            return (first := faults(value, one, place)) and faults(value, other, place) and first
        case ("list", inside), list():
            return [fault for item in value for fault in faults(item, inside, f"{place}[]")]
        case ("record", inside), dict():
            return faults(list(value.values()), ("list", inside), place)
        case ("object", fields), dict():
            found = []
            for key, (inside, optional) in fields.items():
                if key in value:
                    found += faults(value[key], inside, f"{place}.{key}")
                elif not optional:
                    found.append(f"{place} has no {key}")
            return found
    return [f"{place} is {value!r:.60}"]
