"""Scrapy downloader middlewares, one policy to each. `crawler/settings.py` has their order."""
