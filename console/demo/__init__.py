"""The demo: a seeded crowd that uses a throwaway database through the same actions as an operator."""
