"""What players are shown and told, for every face that they use: phones, the projector and Discord."""
