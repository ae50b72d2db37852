"""srdemo's public interface, as data. At a release, this writes its fixture:

python -m tests.support.interface > tests/fixtures/interface/COMMIT.json
"""

import dataclasses
import inspect
import json
from typing import Literal, get_args, get_origin

import typer.main

import srdemo
from srdemo.cli.commands import cli


def parameters(function):
    return [
        {"name": each.name, "kind": each.kind.name, "required": each.default is each.empty}
        for each in inspect.signature(function).parameters.values()
    ]


def python_interface():
    """Each public name and member, with its parameters if it can be called, and its bases."""
    found = {}
    for name in srdemo.__all__:
        value = getattr(srdemo, name)
        found[name] = {"parameters": [], "bases": []}
        if inspect.isclass(value) and issubclass(value, Exception):
            found[name]["bases"] = [base.__name__ for base in value.__mro__]
        elif callable(value):
            found[name]["parameters"] = parameters(value)
        if inspect.isclass(value) and not issubclass(value, Exception):
            fields = dataclasses.fields(value) if dataclasses.is_dataclass(value) else ()
            for member in {*dir(value), *(field.name for field in fields)}:
                if not member.startswith("_"):
                    method = getattr(value, member, None)
                    taken = parameters(method) if inspect.isfunction(method) else []
                    found[f"{name}.{member}"] = {"parameters": taken, "bases": []}
    return found


def command_interface(command=None, name="srdemo"):
    """Each command's arguments by their place, and its flags by their name."""
    command = command or typer.main.get_command(cli)
    found, place = {name: {}}, 0
    for each in command.params:
        kind = each.type_descriptor.annotation
        described = {
            "required": each.required,
            "takes_value": not getattr(each, "is_flag", False),
            "repeats": each.multiple or each.nargs == -1,
            "choices": list(get_args(kind)) if get_origin(kind) is Literal else [],
        }
        if each.param_type_name == "argument":
            place += 1
            found[name][f"argument {place}"] = described
        else:
            found[name] |= dict.fromkeys([*each.opts, *each.secondary_opts], described)
    for word, below in getattr(command, "commands", {}).items():
        found |= command_interface(below, f"{name} {word}")
    return found


if __name__ == "__main__":
    parts = {"python": python_interface(), "commands": command_interface()}
    lines = {
        part: [
            f"{json.dumps(name)}: {json.dumps(entry)}" for name, entry in sorted(entries.items())
        ]
        for part, entries in parts.items()
    }
    blocks = (f'"{part}": {{\n' + ",\n".join(entries) + "\n}" for part, entries in lines.items())
    print("{\n" + ",\n".join(blocks) + "\n}")
