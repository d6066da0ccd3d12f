"""Storage for solved tables: the shared artifact cache, behind this process's LRU cache.

    endings-1/exact/STRUCTURE       one table
    endings-2/proofs/DIGEST         the tables of one proof
    endings-2/ledgers/ROOT          its Ledger

Only a ledger ever changes. Raise a version with any change to its files, or to the efforts.
"""

import hashlib
import json
import struct
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Any, TypeVar

from puzzles.engines.context import ArtifactCache, NoArtifactCache
from puzzles.engines.limits import MIB
from puzzles.subjects.chess.engine.endings.lru import LruCache
from puzzles.subjects.chess.engine.endings.proofs import Claim
from puzzles.subjects.chess.engine.endings.structure import Structure, successors
from puzzles.subjects.chess.engine.endings.tables import Table

EXACT_VERSION, PROOF_VERSION = 1, 2
ENTRY = struct.Struct("<QQ2sI")
"""Before each table of a proof: its structure's pawns and pieces, and its length."""
MAX_PROOFS = 16

Proof = Mapping[Structure, Table]
Stored = TypeVar("Stored")

SHARED: LruCache[str, Any] = LruCache(128 * MIB)


@dataclass
class Ledger:
    """What has been done for the positions of one structure."""

    proofs: dict[str, list[str]] = field(default_factory=dict)
    """By claim, their digests."""
    tried: list[str] = field(default_factory=list)
    """The questions that the whole allowance did not settle."""

    def add(self, claim: Claim, digest: str) -> None:
        digests = self.proofs.setdefault(claim.name, [])
        if digest not in digests:
            digests.append(digest)
        if len(digests) > MAX_PROOFS:
            del digests[: MAX_PROOFS // 2], self.tried[:-1]


class TableStore:
    def __init__(
        self, artifacts: ArtifactCache, memory: LruCache[str, Any], *, write_back: bool = False
    ) -> None:
        """With `write_back`, a table that is only in memory goes back to the artifact cache."""
        self._artifacts, self._memory = artifacts, memory
        self._write_back = write_back and not isinstance(artifacts, NoArtifactCache)
        self._seen: set[str] = set()

    def table(self, structure: Structure) -> Table | None:
        structure, name = _exact_name(structure)

        def serialize(table: Table) -> bytes:
            # Playing on from a table needs the tables to which it leads.
            for result in successors(structure):
                self.table(result)
            return table.to_bytes()

        return self._get(name, lambda content: Table.from_bytes(structure, content), serialize)

    def save_table(self, table: Table) -> None:
        self._put(_exact_name(table.structure)[1], table, table.to_bytes())

    def proof(self, digest: str) -> Proof | None:
        return self._get(f"proofs/{digest}", _StoredProof, _write_proof)

    def save_proof(self, proof: Proof) -> str:
        content = _write_proof(proof)
        digest = hashlib.sha256(content).hexdigest()[:32]
        self._put(f"proofs/{digest}", proof, content)
        return digest

    def ledger(self, root: Structure) -> Ledger:
        content = self._artifacts.get(_artifact_name(f"ledgers/{root.name}"))
        return Ledger(**json.loads(content)) if content else Ledger()

    def save_ledger(self, root: Structure, ledger: Ledger) -> None:
        self._artifacts.put(
            _artifact_name(f"ledgers/{root.name}"), json.dumps(vars(ledger)).encode()
        )

    def _get(
        self, name: str, read: Callable[[bytes], Stored], write: Callable[[Stored], bytes]
    ) -> Stored | None:
        kept: Stored | None = self._memory.get(name)
        if kept is None:
            content = self._artifacts.get(_artifact_name(name))
            if content is None:
                return None
            kept = read(content)
            self._memory.put(name, kept, len(content))
        elif (
            self._write_back
            and name not in self._seen
            and self._artifacts.get(_artifact_name(name)) is None
        ):
            self._artifacts.put(_artifact_name(name), write(kept))
        self._seen.add(name)
        return kept

    def _put(self, name: str, kept: object, content: bytes) -> None:
        self._artifacts.put(_artifact_name(name), content)
        self._memory.put(name, kept, len(content))
        self._seen.add(name)


def _artifact_name(name: str) -> str:
    return f"endings-{EXACT_VERSION if name.startswith('exact/') else PROOF_VERSION}/{name}"


@lru_cache(4096)
def _exact_name(structure: Structure) -> tuple[Structure, str]:
    canonical = structure.canonical()
    return canonical, f"exact/{canonical.name}"


def _write_proof(proof: Proof) -> bytes:
    parts = []
    for structure, table in proof.items():
        content = table.to_bytes()
        parts += [ENTRY.pack(*structure.pawns, structure.officers.encode(), len(content)), content]
    return b"".join(parts)


class _StoredProof(Proof):
    """A reply needs a few of a proof's many tables, so each is cut out when asked for."""

    def __init__(self, content: bytes) -> None:
        self._content = content
        self._places: dict[tuple[int, int, bytes], tuple[int, int]] = {}
        self._tables: dict[Structure, Table] = {}
        end = 0
        while end < len(content):
            ours, theirs, officers, length = ENTRY.unpack_from(content, end)
            end += ENTRY.size + length
            self._places[ours, theirs, officers.rstrip(b"\0")] = end - length, end

    def __getitem__(self, structure: Structure) -> Table:
        if structure not in self._tables:
            start, end = self._places[*structure.pawns, structure.officers.encode()]
            self._tables[structure] = Table.from_bytes(structure, self._content[start:end])
        return self._tables[structure]

    def __iter__(self) -> Iterator[Structure]:
        return (
            Structure((ours, theirs), officers.decode()) for ours, theirs, officers in self._places
        )

    def __len__(self) -> int:
        return len(self._places)
