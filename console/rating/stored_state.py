"""The bytes of a stored rating: a player's state, and then the league-wide state at that moment."""

import struct

from console.rating.state import RatingState, Shared

# This order and these types are part of the file format: changing them needs a migration.
_FIELDS = {
    "mu": "d",
    "sigma": "d",
    "raw": "d",
    "wins": "q",
    "losses": "q",
    "draws": "q",
    "played_at": "d",
    "first_at": "d",
    "momentum": "d",
}
_LAYOUT = struct.Struct("<" + "".join(_FIELDS.values()))
_MU = struct.Struct("<d")
assert tuple(_FIELDS) == RatingState._fields, "a state is packed by position, so its fields must be these"


def pack(state: RatingState, shared: Shared) -> bytes:
    own = _LAYOUT.pack(*state)
    return own + struct.pack(f"<{len(shared)}d", *shared) if shared else own


def unpack(stored: bytes) -> RatingState:
    return tuple.__new__(RatingState, _LAYOUT.unpack_from(stored))


def unpack_mu(stored: bytes) -> float:
    """Several times as quick as the whole state."""
    mu: float = _MU.unpack_from(stored)[0]
    return mu


def unpack_shared(stored: bytes) -> Shared:
    return tuple(value for (value,) in struct.iter_unpack("<d", stored[_LAYOUT.size :]))
