"""What any long-running program needs: the clock, files, progress and outside faults."""
