"""Who a player is: their names, merging and splitting, and erasing a name."""
