"""Sharing a pass among `marsad worker` processes, through a queue in PostgreSQL."""
