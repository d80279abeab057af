"""What a researcher publishes from: exports, freezes and audits."""
