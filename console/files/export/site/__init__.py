"""The public ladder: pages that work from a folder or any static host."""
