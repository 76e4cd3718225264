"""The Lab: trying a change before imposing it."""
