/** The stub of the extension, which is the same in every package. */

/** A recursive alias would take a `str` for an array, since that is a sequence of itself. */
const deepestList = 7;

function nestedLists(item: string, depth: number): string {
  return depth === 1 ? `Sequence[${item}]` : `Sequence[${item} | ${nestedLists(item, depth - 1)}]`;
}

function numberAliases(stem: string, python: string, numpy: string): string {
  return `_${stem}: TypeAlias = ${numpy}
_${stem}Like: TypeAlias = ${python} | _${stem}
_${stem}Array: TypeAlias = np.ndarray[_Shape, np.dtype[_${stem}]]
_${stem}VectorLike: TypeAlias = _HasArray[_${stem}] | Sequence[_${stem}Like]
_${stem}MatrixLike: TypeAlias = _HasArray[_${stem}] | Sequence[_${stem}Like | _${stem}VectorLike]
_${stem}ArrayLike: TypeAlias = _HasArray[_${stem}] | _Nested[_${stem}Like | _HasArray[_${stem}]]
`;
}

export const supportStub = `"""The extension, and the types that the package's functions take and give."""

from array import array
from collections.abc import Sequence
from mmap import mmap
from typing import Any, ClassVar, Protocol, SupportsIndex, TypeAlias, TypeVar, final, overload

import numpy as np

def install(name: str, /) -> None: ...

_T = TypeVar("_T")
_Shape = TypeVar("_Shape", bound=tuple[int, ...])
_Scalar_co = TypeVar("_Scalar_co", bound=np.generic, covariant=True)

class _HasArray(Protocol[_Scalar_co]):
    def __array__(self) -> np.ndarray[Any, np.dtype[_Scalar_co]]: ...

_Nested: TypeAlias = ${nestedLists("_T", deepestList)}

${numberAliases("Bool", "bool", "np.bool_")}
${numberAliases("Int", "int", "np.integer[Any] | np.bool_")}
${numberAliases("Float", "float", "np.floating[Any] | _Int")}
${numberAliases("Complex", "complex", "np.number[Any] | np.bool_")}
_Str: TypeAlias = np.str_ | np.bytes_ | np.object_
_StrLike: TypeAlias = str | bytes

class _StrList(Protocol):
    """Any sequence of strings but a string itself, whose \`__contains__\` takes less."""
    def __len__(self) -> int: ...
    def __getitem__(self, index: int, /) -> _StrLike: ...
    def __contains__(self, value: object, /) -> bool: ...

_StrArray: TypeAlias = np.ndarray[_Shape, np.dtype[_Str]]
_StrVectorLike: TypeAlias = _HasArray[_Str] | _StrList
_StrMatrixLike: TypeAlias = _StrVectorLike | Sequence[_StrVectorLike]
_StrArrayLike: TypeAlias = _StrVectorLike | _Nested[_StrVectorLike]

@final
class _Handle:
    """A C pointer. Its length is not known, so nothing that reads or writes through it is checked."""
    @property
    def address(self) -> int: ...
    def string(self) -> str: ...
    def array(self, n: SupportsIndex, /) -> np.ndarray[Any, np.dtype[Any]]: ...
    def __getitem__(self, index: SupportsIndex, /) -> Any: ...
    def __setitem__(self, index: SupportsIndex, value: Any, /) -> None: ...

class _Null: ...

class _Struct:
    sizeof: ClassVar[int]

_WriteableBuffer: TypeAlias = bytearray | memoryview | array[Any] | mmap | np.ndarray[Any, np.dtype[Any]]
_BytesLike: TypeAlias = bytes | _WriteableBuffer

@final
class _Pointer:
    """An address that native code gave out."""
    def __int__(self) -> int: ...

@final
class _ObjectArray(Sequence[_T]):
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
