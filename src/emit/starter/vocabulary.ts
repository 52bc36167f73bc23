/** The stub through which an editor resolves `ferrule.contract`. No such module exists when Python runs. */
import { banner } from "../symbols.js";

function marker(name: string, doc: string, options = ""): string {
  return `def ${name}(*extents: _Extent | Marker, name: str = ...${options}) -> Marker:\n    """${doc}"""\n`;
}

const free = ", free: str = ...";

const markers = [
  marker("array", "An array with these extents.", free),
  marker("in_", "An input. The caller's value never changes."),
  marker("out", "An output that is made for the call, and returned.", free),
  marker("inout", "An array is changed in place; a scalar is passed and returned."),
  marker("copy", "Any array-like goes in, and a changed copy is returned."),
  marker("work", "Zeroed storage that is neither passed nor returned.", free),
  marker("string", "C: the pointer is a str. An output's extent is the size of its buffer.", free),
  marker("nullable", "C: None is a null pointer."),
  marker("freed", "C: the call frees this handle."),
  marker(
    "kept",
    "C: it stays alive with the handle `by`, or with nothing. With `all`, so do earlier ones.",
    ", by: str | None, all: bool = ...",
  ),
];

export const vocabularyStub = `# ${banner}
"""The words of a contract. ferrule reads a contract and never runs it."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, TypeAlias, TypeVar, final

_Def = TypeVar("_Def")
_Extent: TypeAlias = str | int | None
_Codes: TypeAlias = str | int | Sequence[str | int] | None

@final
class Marker:
    """Says how an argument or a result travels."""

def native(name: str = ..., /, **arguments: Marker | Callable[..., Marker] | str | complex | None) -> Callable[[_Def], _Def]:
    """Names what this stands for in the source, and says how its other arguments are filled."""

def raises(
    status: str, /, *, unless: _Codes = ..., when: _Codes = ..., message: str | Mapping[int, str] = ...
) -> Callable[[_Def], _Def]:
    """Raises StatusError on a status, which is an argument or "return"."""

def returns(marker: Marker = ..., /, *, free: str = ...) -> Callable[[_Def], _Def]:
    """C: says what a returned pointer is, and which function frees it."""

def check(condition: str, /) -> Callable[[_Def], _Def]:
    """Raises ValueError before the call, unless the condition holds."""

def nogil(function: _Def, /) -> _Def:
    """Releases the GIL during the call."""

def callback(function: Callable[..., Any] = ..., /, **arguments: Marker) -> Any:
    """Declares the arguments of a procedure that has no interface."""

def hide(*names: str) -> None:
    """Leaves these out of the package."""

${markers.join("\n")}`;
