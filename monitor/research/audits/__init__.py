"""Measuring the model on these very sites: a random sample, labelled blind."""
