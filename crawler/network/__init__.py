"""The way out: the address guard, proxies, certificates, and HTTP as browsers read it."""
