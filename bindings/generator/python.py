"""The Python side: ctypes declarations, and around each a typed function that converts, calls and raises."""

import keyword
from collections.abc import Iterator

from .header import NOTICE, Function, Header, Variable, is_internal, pascal_case

SCALARS = {
    "bool": ("c_bool", "bool"),
    "float": ("c_float", "float"),
    "double": ("c_double", "float"),
    "size_t": ("c_size_t", "int"),
    "uint32_t": ("c_uint32", "int"),
    "uint64_t": ("c_uint64", "int"),
}


def choices(header: Header) -> Iterator[str]:
    yield f'"""The words that options take and results give. {NOTICE}"""\n\nfrom typing import Literal'
    offered = [name for name in header.enums if not is_internal(name) and name not in ("tw_status", "tw_log_level")]
    yield f"\n__all__ = {sorted(map(pascal_case, offered))}"
    for name, enum in header.enums.items():
        if not is_internal(name):
            words = "".join(f"\n- {word}: {comment}" for word, comment in enum.constants.items())
            yield f'\n{pascal_case(name)} = Literal{list(enum.constants)}\n"""{enum.comment}\n{words}\n"""'


def native(header: Header) -> Iterator[str]:
    yield f'"""{NOTICE}"""\n\nimport ctypes\nfrom typing import Any, Literal\n'
    yield "from . import _ffi\nfrom ._ffi import tw_text as tw_text\n"
    yield f"TW_ABI_VERSION = {header.abi_version}"
    for name, enum in header.enums.items():
        yield f"{name} = Literal{list(enum.constants)}"
    for name in header.handles:
        yield f'\nclass {name}(_ffi.Handle):\n    free = _ffi.declare("{name}_free", None, ctypes.c_void_p)'
    for name, fields in header.structs.items():
        if name != "tw_text":
            listed = ", ".join(f'("{field.name}", {c_type(header, field)})' for field in fields)
            yield f"\nclass {name}(ctypes.Structure):\n    _fields_ = [{listed}]"
    for name, parameters in header.callbacks.items():
        yield f"\n{name} = ctypes.CFUNCTYPE(None, {', '.join(c_type(header, each) for each in parameters)})"
    for function in header.functions:
        types = ", ".join(c_type(header, each) for each in [function.result, *function.parameters])
        yield f'\n_{function.name} = _ffi.declare("{function.name}", {types})\n'
        yield from wrapper(header, function)


def wrapper(header: Header, function: Function) -> Iterator[str]:
    inputs = [parameter(header, each) for each in function.inputs]
    signature = f"def {function.name}({', '.join(declared for declared, _ in inputs)})"
    arguments = [passed for _, passed in inputs] + ["ctypes.byref(out)"] * bool(function.out)
    call = f"_{function.name}({', '.join(arguments)})"
    if function.result.type == "char":
        yield f"{signature} -> str:\n    return ctypes.string_at({call}).decode()"
    elif function.result.type != "tw_status":
        hint = SCALARS[function.result.type][1]
        yield f"{signature} -> {hint}:\n    return {hint}({call})"
    else:
        hint, made, value = result(header, function)
        yield f"{signature} -> {hint}:"
        if made:
            yield f"    out = {made}()"
        yield f"    if status := {call}:\n        raise _ffi.failure(status, tw_last_error())"
        if made:
            yield f"    converted: {hint} = {value}\n    return converted"


def c_type(header: Header, variable: Variable) -> str:
    if variable.pointers or variable.type in header.callbacks:
        return "ctypes.c_void_p"
    if variable.type in header.structs:
        return variable.type
    scalar = "c_uint32" if variable.type in header.enums else SCALARS[variable.type][0]
    return f"ctypes.{scalar}" + (f" * {variable.length}" if variable.length else "")


def parameter(header: Header, variable: Variable) -> tuple[str, str]:
    """How the wrapper declares it, and what it passes on."""
    name, kind = variable.name + "_" * keyword.iskeyword(variable.name), variable.type
    if kind == "uint8_t":
        return f"{name}: bytes", name
    if header.is_array(variable):
        element = "ctypes.c_void_p" if kind in header.handles else kind
        element = f"ctypes.{SCALARS[kind][0]}" if kind in SCALARS else element
        return f'{name}: "ctypes.Array[{element}] | None"', name
    if kind in header.handles:
        return f"{name}: {kind} | None", name
    if kind in header.callbacks or kind == "void":
        return f"{name}: Any", name
    if kind == "tw_text":
        return f"{name}: _ffi.Text", f'_ffi.text({name}, "{variable.name}")'
    if kind in header.enums:
        return f"{name}: {kind}", f'_ffi.number_of({kind}, {name}, "{variable.name}")'
    if kind in header.structs:
        return f"{name}: {kind}", name
    scalar, hint = SCALARS[kind]
    if hint == "bool":
        return f"{name}: bool", f'_ffi.flag({name}, "{variable.name}")'
    return f"{name}: {hint}", f'_ffi.unsigned(ctypes.{scalar}, {name}, "{variable.name}")' if hint == "int" else name


def result(header: Header, function: Function) -> tuple[str, str, str]:
    """The type that the wrapper returns, the type that the library writes, and the way from that to this."""
    if not function.out:
        return "None", "", ""
    kind = function.out.type
    if kind == "tw_text":
        hint, value = (
            ("bytes", "out.data[: out.length]") if function.gives_bytes else ("str", "out.data[: out.length].decode()")
        )
        return hint, "_ffi.Written", value
    if kind in header.enums:
        return kind, "ctypes.c_uint32", f"_ffi.word_of({kind}, out.value)"
    if kind in SCALARS:
        return SCALARS[kind][1], f"ctypes.{SCALARS[kind][0]}", "out.value"
    return kind, kind, "out"
