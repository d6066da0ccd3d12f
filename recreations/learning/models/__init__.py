from recreations.learning.models.challenges import Challenge
from recreations.learning.models.progress import StepRead
from recreations.learning.models.variants import Variant
from recreations.learning.models.work import Attempt, Play, Task

__all__ = ["Attempt", "Challenge", "Play", "StepRead", "Task", "Variant"]
