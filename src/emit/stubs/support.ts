/** The private stub that every package has. It exists only for type checkers. */

/** A recursive alias would take a `str` for an array, since that is a sequence of itself. */
const deepestList = 7;

function nestedLists(item: string, depth: number): string {
  return depth === 1 ? `Sequence[${item}]` : `Sequence[${item} | ${nestedLists(item, depth - 1)}]`;
}

function numberAliases(stem: string, python: string, numpy: string): string {
  return `_${stem}: TypeAlias = ${numpy}
${stem}Like: TypeAlias = ${python} | _${stem}
${stem}Array: TypeAlias = np.ndarray[_Shape, np.dtype[_${stem}]]
${stem}VectorLike: TypeAlias = _HasArray[_${stem}] | Sequence[${stem}Like]
${stem}MatrixLike: TypeAlias = _HasArray[_${stem}] | Sequence[${stem}Like | ${stem}VectorLike]
${stem}ArrayLike: TypeAlias = _HasArray[_${stem}] | Nested[${stem}Like | _HasArray[_${stem}]]
`;
}

export const supportStub = `"""What the package's functions take and give. These names exist only for type checkers."""

from collections.abc import Sequence
from typing import Any, Protocol, SupportsIndex, TypeAlias, TypeVar, final, overload

import numpy as np

_T = TypeVar("_T")
_Shape = TypeVar("_Shape", bound=tuple[int, ...])
_Scalar_co = TypeVar("_Scalar_co", bound=np.generic, covariant=True)

class _HasArray(Protocol[_Scalar_co]):
    def __array__(self) -> np.ndarray[Any, np.dtype[_Scalar_co]]: ...

Nested: TypeAlias = ${nestedLists("_T", deepestList)}

${numberAliases("Bool", "bool", "np.bool_")}
${numberAliases("Int", "int", "np.integer[Any] | np.bool_")}
${numberAliases("Float", "float", "np.floating[Any] | _Int")}
${numberAliases("Complex", "complex", "np.number[Any] | np.bool_")}
_Str: TypeAlias = np.str_ | np.bytes_ | np.object_
StrLike: TypeAlias = str | bytes

class StrList(Protocol):
    """Any sequence of strings but a string itself, whose \`__contains__\` takes less."""
    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> StrLike: ...
    def __contains__(self, value: object, /) -> bool: ...

StrArray: TypeAlias = np.ndarray[_Shape, np.dtype[_Str]]
StrVectorLike: TypeAlias = _HasArray[_Str] | StrList
StrMatrixLike: TypeAlias = StrVectorLike | Sequence[StrVectorLike]
StrArrayLike: TypeAlias = StrVectorLike | Nested[StrVectorLike]

@final
class Pointer:
    """An address that native code gave out."""
    def __int__(self) -> int: ...

@final
class ObjectArray(Sequence[_T]):
    """A live sequence of the objects in a native array."""
    def __len__(self) -> int: ...
    @overload
    def __getitem__(self, index: SupportsIndex, /) -> _T: ...
    @overload
    def __getitem__(self, index: slice, /) -> list[_T]: ...
    @overload
    def __getitem__(self, index: tuple[SupportsIndex, ...], /) -> Any: ...
    @overload
    def __setitem__(self, index: SupportsIndex, value: _T, /) -> None: ...
    @overload
    def __setitem__(self, index: tuple[SupportsIndex, ...], value: Any, /) -> None: ...
`;
