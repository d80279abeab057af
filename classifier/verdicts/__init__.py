"""What each sentence states: a linear model of its words, and a network that reads it."""
