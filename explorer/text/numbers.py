"""Numbers as they are shown. They are written alike in every language."""

import math

NO_FIGURE = "–"


def exact(number: float) -> str:
    """The number itself, less only floating-point noise: 2.45, not 2.4499999999999997."""
    return f"{number + 0.0:.15g}"


def rounded(number: float, deviation: float = 0.0) -> str:
    """About four digits; more where a large offset would hide differences the size of `deviation`."""
    if number == 0 or not math.isfinite(number):
        return exact(number)
    scale = min(abs(number), deviation * 10) if deviation > 0 else abs(number)
    digits = min(15, 4 + math.floor(math.log10(abs(number))) - math.floor(math.log10(scale)))
    return f"{number:.0f}" if 10**digits <= abs(number) < 1e15 else f"{number:.{digits}g}"


def rounded_down(number: float) -> int:
    """Two digits and then zeros, for a limit that is advised."""
    unit = 10 ** max(0, len(str(int(number))) - 2)
    return int(number // unit * unit)


def count(rows: float) -> str:
    """A number of rows, which missing values can make fractional."""
    if 1e-6 < rows < 0.005:  # as with weights that add up to 1
        return f"{rows:.6f}".rstrip("0")
    return f"{rows:,.2f}".rstrip("0").rstrip(".")


def percent(share: float) -> str:
    """Whole percent, but never 0% or 100% for something that is neither."""
    if 1e-9 < share < 0.01 or 0.99 < share < 1 - 1e-9:
        return f"{min(max(share, 0.001), 0.999):.1%}"
    return f"{share:.0%}"


def share_text(share: float) -> str:
    """To a tenth of a percent, but never 100% for less."""
    if math.isnan(share):
        return NO_FIGURE
    return "100%" if share == 1 else f"{min(share, 0.999):.1%}"


def figure(number: float) -> str:
    """An impurity or a gain of a classification tree, to three decimals as in the textbooks."""
    return f"{number:.3f}" if number == 0 or abs(number) >= 0.001 else f"{number:.2g}"
