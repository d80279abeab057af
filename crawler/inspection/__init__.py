"""What a site does to a first-time visitor: its forms, banner, links and requests. No I/O."""
