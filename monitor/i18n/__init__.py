"""Words, numbers and dates for people, in Arabic and English."""
