"""Builds tests, records how that went, and tells when a build is out of date."""
