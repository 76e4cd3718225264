"""The Passes screen: a step-through debugger for juggler passes and rule-set searches."""
