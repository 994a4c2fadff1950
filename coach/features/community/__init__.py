"""What a server's members do together: the spot of the day, polls, challenges, the weekly recap and shared drills."""
