"""The analyser: where a player's uploaded and played hands lose, and their stats as a tracker counts them."""
