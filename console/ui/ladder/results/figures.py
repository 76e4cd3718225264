"""How changes of rating are written."""


def signed(change: float, decimals: int = 0) -> str:
    rounded = round(change, decimals)
    return f"{'+' if rounded > 0 else '−' if rounded else '±'}{abs(rounded):.{decimals}f}"


def tone(change: float) -> str:
    """The token, or the label's role, for a change."""
    return "good" if change > 0 else "bad" if change < 0 else "muted"
