"""The face for phones, the projector and bots. Only `server` and what it uses import Starlette."""
