"""Statistics on the history: each analysis with its intervals, its plot and its limits."""
