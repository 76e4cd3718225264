"""The rule-set editor."""
