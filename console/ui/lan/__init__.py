"""The window's side of a LAN night: the server's switch, what awaits the operator, and the projector."""
