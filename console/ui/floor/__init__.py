"""The Floor: the pool, the battles, and the juggler's proposal."""
