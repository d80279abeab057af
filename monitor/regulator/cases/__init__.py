"""Following up one organisation, from its gaps to their repair. Nothing here sends anything."""
