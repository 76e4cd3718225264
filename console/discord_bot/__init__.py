"""Pickup games on Discord: a bot, and a webhook. Only `set_up` and `process` load with the console."""
