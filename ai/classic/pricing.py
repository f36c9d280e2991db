"""Root finding, for break-even prices."""

from collections.abc import Callable

_MOST_GUESSES = 8


def break_even(gain: Callable[[float], float], low: float, high: float, within: float) -> float:
    """Where a gain that falls as the amount rises crosses zero; else the nearer bound.

    This is the Illinois method. It errs on the side where the gain is still positive.
    """
    at_high = gain(high)
    if at_high >= 0 or high <= low:
        return high
    at_low = gain(low)
    if at_low <= 0:
        return low
    side = 0
    for _ in range(_MOST_GUESSES):
        # Aim a little short, so that a good guess ends the search.
        root = low + (high - low) * at_low / (at_low - at_high)
        if root - low <= within:
            break
        guess = root - within / 2
        if (at_guess := gain(guess)) > 0:
            low, at_low = guess, at_guess
            at_high, side = at_high / 2 if side > 0 else at_high, 1
        else:
            high, at_high = guess, at_guess
            at_low, side = at_low / 2 if side < 0 else at_low, -1
    return low
