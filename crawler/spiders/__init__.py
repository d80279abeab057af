"""The spider that visits sites, and the one that opens pages in the browser."""
