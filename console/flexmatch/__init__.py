"""A pure engine for FlexMatch rule sets. resources/manual/rule-sets.md has a map of its modules."""
