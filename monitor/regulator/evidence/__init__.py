"""One site's findings with what they rest on, in a ZIP file that anyone can check."""
