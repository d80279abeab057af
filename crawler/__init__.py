"""Site to snapshot. `crawl.py` is the way in, and `settings.py` puts Scrapy together."""
