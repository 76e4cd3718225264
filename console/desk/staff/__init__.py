"""What the staff may do from another desk: `desk.acting_as(STAFF + name)`, and an action of `chores`."""
