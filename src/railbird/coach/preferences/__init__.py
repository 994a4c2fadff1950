"""How a player likes to be spoken to."""
