"""The window. The only package that imports Qt; it holds no rule of the domain."""
