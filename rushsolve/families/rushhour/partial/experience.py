"""What a search has learned of which flaws to fix first. It decides the speed, never the length."""

from array import array

MEMORY = 0.97  # How much of its weight an observation keeps when the next one comes.
QUICK = 4  # A branching that ends within so many plans is a quick failure.


class Experience:
    """Flaws between the same two vehicles are of a kind, and tend to turn out alike. The best to
    branch on is one that leaves few plans within the bound, and those with little to spare."""

    def __init__(self, vehicles: int) -> None:
        self.vehicles = vehicles
        kinds = 2 * vehicles * vehicles
        self.growth = array("d", [0]) * kinds
        self.observed = array("d", [0]) * kinds
        self.failures = array("d", [0]) * kinds

    def kind(self, mover: int, other: int, has_moved: bool) -> int:
        return 2 * (mover * self.vehicles + other) + has_moved

    def size(self, kind: int, branches: int) -> float:
        """A rank for the search below a flaw: lower is smaller."""
        growth = branches * (self.growth[kind] + 0.5) / (self.observed[kind] + 1)
        return growth * growth / (self.failures[kind] + 1)

    def learn(self, kind: int, growth: float, plans: int) -> None:
        """`growth` counts the children within the bound, halved for each move that they added."""
        self.growth[kind] = MEMORY * self.growth[kind] + growth
        self.observed[kind] = MEMORY * self.observed[kind] + 1
        self.failures[kind] += plans <= QUICK
