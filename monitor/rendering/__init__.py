"""Charts, printouts and spreadsheets: how things look, whatever they say."""
