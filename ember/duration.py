"""Lesson 10: a first class of your own, to practise on before Value."""


class Duration:
    """A length of time, such as a taxi's wait.

    Attributes:
        total: The whole length, in minutes.
    """

    def __init__(self, hours: float, minutes: float) -> None:
        """Set up a new Duration, so that it has its attribute. Nothing is returned.

        After `wait = Duration(1, 30)`, `wait.total` is 90. Neither number
        is negative. Either may be a fraction, and minutes may be 60 or
        more.
        """
        # --- gap L10.Duration.__init__ ---
        raise NotImplementedError("Make a new Duration remember its whole length in minutes, as total.")
        # --- end ---

    def cost(self, price: float) -> float:
        """Return what this much time costs, at this price for an hour, as a plain number.

        Part of an hour costs that part of the price, with no rounding:
        `Duration(1, 30).cost(20)` is 30. The Duration is left unchanged.
        """
        # --- gap L10.Duration.cost ---
        raise NotImplementedError("Return what this much time costs, at a price for each hour.")
        # --- end ---

    def __add__(self, other: Duration) -> Duration:
        """Return a new Duration, as long as these two together. Both are left unchanged.

        `Duration(1, 30) + Duration(0, 45)` is a Duration whose total is
        135.
        """
        # --- gap L10.Duration.__add__ ---
        raise NotImplementedError("Return a new Duration that is as long as the two together.")
        # --- end ---
