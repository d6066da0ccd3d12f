"""What the site needs to know about one kind of puzzle."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Generic, TypeVar

from puzzles.analyses.params import Param
from puzzles.engines import limits
from puzzles.engines.files import GZIP_MAGIC, unpack
from puzzles.engines.messages import InputError, Json, Message, _

P = TypeVar("P")
Ask = Callable[..., Json]

LIGHT_BYTES = 128 * 1024
HEAD_BYTES = 64 * 1024
PICTURES = {"svg": "image/svg+xml", "png": "image/png"}


def is_small(data: bytes) -> bool:
    return len(data) <= LIGHT_BYTES


@dataclass(frozen=True)
class Export(Generic[P]):
    label: str
    extension: str
    content_type: str
    write: Callable[[P], bytes | str]
    """May raise InputError, for a puzzle that the format cannot hold."""


@dataclass(frozen=True, kw_only=True)
class Subject(Generic[P]):
    kind: str
    name: str
    """What one of its puzzles is called."""
    settings: Sequence[Param]
    """Parameters that change the puzzle itself. Every analysis takes them; a revision keeps them.

    Each defaults to None, which leaves the puzzle as its file has it.
    """
    read: Callable[[bytes, Json, list[Message]], P]
    """From unpacked bytes in any format and cleaned settings. Adds what it assumes to the list."""
    write: Callable[[P], str]
    """The canonical text, which a revision stores."""
    read_canonical: Callable[[bytes, Json, list[Message]], P]
    """From what `write` wrote in any release. It detects no format and cleans no text, so that
    mending `read` changes no stored puzzle. `tests/releases/` holds it to what releases wrote."""
    extension_of: Callable[[bytes], str]
    """The format that `read` would choose for a file that begins with these bytes."""
    format_version: int
    draw: Callable[[P], str]
    """An SVG of at most about 200 KB, with no words of any language."""
    describe: Callable[[P], list[Message]]
    """What was understood, in a few short sentences."""
    for_editor: Callable[[P], Json]
    exports: Mapping[str, Export[P]]
    """Besides SVG and PNG, which come from `draw` unless they are given here."""
    blank: str
    """The source with which the lab opens."""
    warm: Callable[[], None]
    """Load or compile every kernel."""
    resources: Callable[[], str] = lambda: ""
    """Names what the operator has installed for it. No result is reused across a change."""
    findings: Mapping[str, str] = field(default_factory=dict)
    """The labels of the facts by which the gallery can be filtered."""
    find: Callable[[Ask], Iterable[str]] = lambda ask: ()
    """The findings that hold of the puzzle that `ask(analysis, **params)` answers about."""
    title_of: Callable[[P], str] = lambda puzzle: ""
    """The name that the puzzle's own file gives it, if any."""
    is_light: Callable[[bytes], bool] = is_small
    """Whether a web process may read and draw these bytes: quickly, and without Numba."""
    is_quick_to_export: Callable[[P], bool] = lambda puzzle: True
    """Of a puzzle that was light to read: whether that holds for every format it can leave in."""

    def open(self, source: bytes | str, settings: Json, notices: list[Message]) -> P:
        return self.read(content_of(source), settings, notices)

    def file_type(self, export: str) -> tuple[str, str] | None:
        """The extension and content type of the export with this name, if there is one."""
        if declared := self.exports.get(export):
            return declared.extension, declared.content_type
        return (export, PICTURES[export]) if export in PICTURES else None

    def extension(self, source: bytes) -> str:
        """For a file's name, since only its bytes are kept. It is quick for a file of any size."""
        if source.startswith(GZIP_MAGIC):
            return "gz"
        try:
            return self.extension_of(source[:HEAD_BYTES])
        except InputError:
            return "txt"


def content_of(source: bytes | str) -> bytes:
    """What a user sent, within the limits and unpacked."""
    if not isinstance(source, bytes | bytearray | str):
        raise InputError("source", _("The source must be a file's content, as bytes or text."))
    data = source.encode(errors="replace") if isinstance(source, str) else bytes(source)
    limits.UPLOAD_BYTES.check(len(data))
    data = unpack(data)
    if not data or data.isspace():
        raise InputError("empty", _("There is nothing here to read."))
    return data
