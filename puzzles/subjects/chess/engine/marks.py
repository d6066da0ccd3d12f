"""What is drawn over a board. The server's pictures and the browser's board both show this."""

from dataclasses import asdict, dataclass, field
from typing import Literal, Self

from puzzles.engines.messages import Json
from puzzles.engines.numbers import rounded

Tone = Literal["action", "right", "wrong", "halo", "teal", "violet", "muted"]


@dataclass(frozen=True)
class Shade:
    tone: Tone
    strength: float = 0.45


@dataclass(frozen=True)
class Arrow:
    """A polyline through the centres of two or more squares."""

    squares: list[str]
    tone: Tone = "action"
    weight: float = 1
    head: bool = True
    shift: float = 0
    """In squares, right and down, so that lines which share a stretch can be told apart."""

    @classmethod
    def along(cls, uci: str, tone: Tone, weight: float) -> Self:
        return cls([uci[:2], uci[2:4]], tone, weight)


@dataclass(frozen=True)
class Frame:
    """A rectangle, given by two opposite corner squares."""

    squares: list[str]
    tone: Tone = "action"


@dataclass(frozen=True)
class Circle:
    """A Euclidean circle about the centre of a square."""

    centre: str
    radius: float
    tone: Tone = "wrong"


@dataclass(frozen=True)
class Token:
    """A rounded tile that lies on one square, or on two side by side."""

    squares: list[str]
    tone: Tone = "violet"
    dashed: bool = False


@dataclass
class Marks:
    shades: dict[str, Shade] = field(default_factory=dict)
    labels: dict[str, str] = field(default_factory=dict)
    rings: dict[str, Tone] = field(default_factory=dict)
    arrows: list[Arrow] = field(default_factory=list)
    frames: list[Frame] = field(default_factory=list)
    circles: list[Circle] = field(default_factory=list)
    tokens: list[Token] = field(default_factory=list)
    goals: dict[str, str] = field(default_factory=dict)
    """The piece that must end on a square, shown small in its corner."""

    def __or__(self, other: "Marks") -> "Marks":
        return Marks(
            self.shades | other.shades,
            self.labels | other.labels,
            self.rings | other.rings,
            self.arrows + other.arrows,
            self.frames + other.frames,
            self.circles + other.circles,
            self.tokens + other.tokens,
            self.goals | other.goals,
        )

    def to_json(self) -> Json:
        return {name: value for name, value in asdict(self).items() if value}

    @classmethod
    def from_json(cls, data: Json) -> Self:
        return cls(
            {name: Shade(**shade) for name, shade in data.get("shades", {}).items()},
            dict(data.get("labels", {})),
            dict(data.get("rings", {})),
            [Arrow(**arrow) for arrow in data.get("arrows", [])],
            [Frame(**frame) for frame in data.get("frames", [])],
            [Circle(**circle) for circle in data.get("circles", [])],
            [Token(**token) for token in data.get("tokens", [])],
            dict(data.get("goals", {})),
        )


def short_number(number: int) -> str:
    """A count that fits a square."""
    return str(number) if number < 10**6 else rounded(number)
