"""Calls each function of rumbo.h with one bad argument at a time. Give it the shared library's path.

The calls are worked out from the header, so a new function is tested as soon as it is there.
"""

import ctypes
import math
import re
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

BINDING = Path(__file__).resolve().parent.parent
LEVEL = bytes(BINDING.parent.parent / "tools/lockstep/level.tmx")
HEADER = re.sub(r"//.*", "", (BINDING / "include/rumbo.h").read_text())
LIBRARY = ctypes.CDLL(sys.argv[1])

STATUS = {name: int(code) for name, code in re.findall(r"#define RUMBO_ERROR_(\w+) (\S+)", HEADER)}
ALIASES = {alias: base for base, alias in re.findall(r"typedef (\w+) (\w+);", HEADER)}
HANDLES = re.findall(r"typedef struct (\w+) \w+;", HEADER)
STRUCTS = {name: body for body, name in re.findall(r"typedef struct \{([^}]*)\} (\w+);", HEADER)}

# The only types that pass by value, which every FFI has: each with a good value, and extreme ones.
FLOATS = [math.nan, math.inf, -math.inf, -1.0, 0.0, 3e38]
NUMBERS: dict[str, tuple[Any, float, list[Any]]] = {
    "float": (ctypes.c_float, 1.0, FLOATS),
    "double": (ctypes.c_double, 1.0, FLOATS),
    "int32_t": (ctypes.c_int32, 1, [0, -1]),
    "uint32_t": (ctypes.c_uint32, 1, [0, 2**32 - 1]),
    "int64_t": (ctypes.c_int64, 1, [0, -(2**63), 2**63 - 1]),
    "uint64_t": (ctypes.c_uint64, 1, [0, 2**64 - 1]),
}

STAGE = b"""
rumbo = 2
size = [99, 99]
formation = [{ at = [50, 50], spacing = [0, 0], grid = "B" }]
wave = [{ slots = "B" }]
pattern.burst = { params = { n = 2 }, steps = [{ shot = "ball", ring = "n" }] }
"""
STRINGS = {"toml": STAGE, "pattern": b"burst", "parameters": b"n", "option": b"layer", "path": LEVEL}
ROOM = 64


def parse_functions() -> dict[str, list[tuple[str, str]]]:
    """Declares every function to ctypes, and gives each one's parameters as (type, name)."""
    functions = {}
    for result, name, parameters in re.findall(r"^(\w[\w *]*?) ?(rumbo_\w+)\(([^)]*)\);", HEADER, re.M):
        pairs = [] if parameters == "void" else [item.strip() for item in parameters.split(",")]
        functions[name] = [re.findall(r"(.*?) ?(\w+)$", pair)[0] for pair in pairs]
        function = getattr(LIBRARY, name)
        function.argtypes = [ctypes.c_void_p if "*" in kind else number(kind)[0] for kind, _ in functions[name]]
        function.restype = None if result == "void" else ctypes.c_char_p if "*" in result else number(result)[0]
    assert len(functions) == len(re.findall(r"\brumbo_\w+\(", HEADER)), "a function was not understood"
    return functions


def number(kind: str) -> tuple[Any, float, list[Any]]:
    return NUMBERS[ALIASES.get(kind, kind)]


FUNCTIONS = parse_functions()


def call(name: str, /, **given: Any) -> Any:
    """Calls a function with these arguments, and good ones for the rest."""
    arguments = [given[it] if it in given else good(kind, it) for kind, it in FUNCTIONS[name]]
    return getattr(LIBRARY, name)(*arguments)


def make(name: str, /, *steps: str, **given: Any) -> int | None:
    """A new handle from one function, after each of `steps` has been called on it."""
    handle, parameter = ctypes.c_void_p(), FUNCTIONS[name][-1][1]
    assert call(name, **given, **{parameter: ctypes.byref(handle)}) == 0, LIBRARY.rumbo_message()
    for step in steps:
        assert call(step, **{parameter: handle.value}) == 0, LIBRARY.rumbo_message()
    return handle.value


# In each of these, 0 is a good id of every sort. Other handles come straight from their `new`.
SVG = b'<svg xmlns="http://www.w3.org/2000/svg"/>'
FIXTURES: dict[str, Callable[[], int | None]] = {
    "RumboWalls": lambda: make("rumbo_walls_new", "rumbo_walls_add_tiles", length=0),
    "RumboCircles": lambda: make("rumbo_circles_new", "rumbo_circles_rebuild"),
    "RumboCrowd": lambda: make("rumbo_crowd_new", "rumbo_crowd_add"),
    "RumboField": lambda: make("rumbo_field_new", "rumbo_field_update"),
    "RumboRoute": lambda: make("rumbo_router_route", layers=0),
    "RumboStage": lambda: make("rumbo_stage_parse"),
    "RumboRun": lambda: make("rumbo_stage_start", "rumbo_run_tick"),
    "RumboShots": lambda: make("rumbo_shots_new", "rumbo_shots_fire", "rumbo_shots_tick"),
    "RumboLevel": lambda: make("rumbo_loader_open"),
    "RumboLoading": lambda: make("rumbo_loader_begin", bytes=SVG, length=len(SVG)),
}


def good(kind: str, name: str) -> Any:
    pointee = kind.removeprefix("const ").removesuffix(" *")
    if pointee in FIXTURES:
        return FIXTURES[pointee]()
    if pointee in HANDLES:
        return make(f"rumbo_{pointee.removeprefix('Rumbo').lower()}_new")
    if kind == "const char *":
        return STRINGS.get(name, b"swoop")
    if name == "tiles":
        return b"\1"
    if "*" in kind:
        return (ctypes.c_uint64 * (16 * ROOM))()
    if name == "capacity":
        return ROOM
    return 0 if kind.endswith("Id") or name in ("column", "row") else number(kind)[1]


def refusals(kind: str) -> Iterator[tuple[Any, str]]:
    """The arguments of this type that must be refused, each with its error."""
    if "*" in kind:
        yield None, "NULL"
    if kind == "const char *":
        yield b"\xff", "BAD_ARGUMENT"
    if kind.endswith("Id"):
        yield from [(1000, "BAD_ID"), (2**32 - 2, "BAD_ID")]
    if re.fullmatch(r"const \w+Id \*", kind):
        yield ctypes.byref(ctypes.c_uint32(1000)), "BAD_ID"
    if kind in ("const RumboSector *", "const RumboCone *"):
        yield (ctypes.c_uint32 * 6)(*[9] * 6), "BAD_ARGUMENT"


def faults(function: str) -> Iterator[str]:
    parameters, result = FUNCTIONS[function], getattr(LIBRARY, function).restype
    if result is None:
        call(function)
        call(function, **{parameters[0][1]: None})
        return
    gives_status = result is ctypes.c_int32
    if gives_status and call(function) in (STATUS["NULL"], STATUS["BAD_ID"], STATUS["PANIC"]):
        yield f"good arguments were refused: {LIBRARY.rumbo_message()}"
    for place, (kind, name) in enumerate(parameters):
        for value, error in refusals(kind):
            status, message = call(function, **{name: value}), LIBRARY.rumbo_message().decode()
            if status != STATUS[error] or (error == "NULL" and f"`{name}`" not in message):
                yield f"{name} = {value} gave {status}, not {error}: {message}"
        if name == "capacity":
            if call(function, capacity=0, **{parameters[place - 1][1]: None}) == STATUS["NULL"]:
                yield "a list cannot be measured"
        elif "*" not in kind and name != "length":
            # A function with no status has no guard, so a panic there would end this program.
            for value in number(kind)[2]:
                if call(function, **{name: value}) == STATUS["PANIC"] and gives_status:
                    yield f"{name} = {value}: {LIBRARY.rumbo_message()}"


def main() -> None:
    assert FUNCTIONS and STRUCTS and HANDLES
    found = [f"{function}: {fault}" for function in FUNCTIONS for fault in faults(function)]
    for struct, fields in STRUCTS.items():
        for kind in re.findall(r"(\S+) \S+;", fields):
            if kind not in STRUCTS and ctypes.sizeof(number(kind)[0]) != 4:
                found.append(f"{struct} has a field that is not four bytes wide")
    owned = re.findall(r"^RUMBO_HANDLE\((\w+)", (BINDING / "include/rumbo.hpp").read_text(), re.M)
    found += [f"rumbo.hpp lacks {handle}" for handle in HANDLES if handle.removeprefix("Rumbo") not in owned]
    if found:
        sys.exit("\n".join(found))
    print(f"All {len(FUNCTIONS)} functions check their arguments.")


main()
