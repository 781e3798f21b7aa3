"""What is public is supported for good. Adding to these lists is a promise; removing from them breaks one."""

import dataclasses
import doctest
import inspect
from pathlib import Path

import pytest
import typer

import whichone
from whichone.c45 import C45, classifier
from whichone.cli.main import app
from whichone.serving.web.app import make_app


def signature(name, function):
    parameters = inspect.signature(function).parameters.values()
    plain = [one.replace(annotation=one.empty) for one in parameters if one.name != "self"]
    return f"{name}{inspect.Signature(plain)}"


def names():
    for name, value in [*((name, getattr(whichone, name)) for name in whichone.__all__), ("c45.C45", C45)]:
        if inspect.isclass(value) and issubclass(value, Exception):
            yield f"{name}, a kind of {' and '.join(base.__name__ for base in value.__bases__)}"
            continue
        yield name if value in (whichone.Detector, whichone.Finder) else signature(name, value)
        for member in vars(value) if inspect.isclass(value) else ():
            if not member.startswith(("_", "set_")) and callable(found := getattr(value, member)):
                yield signature(f"{name}.{member}", found)


def commands(path, command):
    flags = [flag for option in command.params for flag in (*option.opts, *option.secondary_opts)]
    yield " ".join([path, *flags])
    for name, child in getattr(command, "commands", {}).items():
        yield from commands(f"{path} {name}", child)


def routes():
    for path, methods in make_app(whichone.Agent()).openapi()["paths"].items():
        yield from (f"{method.upper()} {path}" for method in methods)


def test_the_public_names_flags_and_routes_are_those_listed():
    surface = [*names(), *commands("whichone", typer.main.get_command(app)), *routes()]
    assert surface == Path(__file__).with_name("surface.txt").read_text().splitlines()


def public():
    """Each public name, each class of ours that a public function returns, and their methods and properties."""
    found = {name: getattr(whichone, name) for name in whichone.__all__} | {"C45": C45}
    for function in filter(inspect.isfunction, list(found.values())):
        result = function.__annotations__.get("return")
        if dataclasses.is_dataclass(result):
            found[result.__name__] = result
    for name, value in found.items():
        yield name, value
        for member, method in vars(value).items() if inspect.isclass(value) else ():
            is_method = inspect.isroutine(method) or isinstance(method, property)
            if is_method and not member.startswith(("_", "set_")):
                yield f"{name}.{member}", getattr(value, member)


PUBLIC = dict(public())


@pytest.mark.parametrize("name", PUBLIC)
def test_what_is_public_has_a_docstring(name):
    docstring = PUBLIC[name].__doc__
    assert docstring
    assert not docstring.startswith(f"{name}("), "this is the signature that a dataclass has in place of a docstring"


def test_the_examples_of_the_decision_tree_run():
    failed, attempted = doctest.testmod(classifier, verbose=False)
    assert attempted and not failed
