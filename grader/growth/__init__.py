"""The complexity verdict."""
