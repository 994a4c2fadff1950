"""Who may ask the coach for how much: a server's rules, and each player's limits."""
