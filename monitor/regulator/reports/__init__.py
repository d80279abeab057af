"""A period's findings, as a regulator would publish them."""
