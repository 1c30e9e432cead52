"""The site's addresses. Those under /class are for instructors, and /api is JSON."""
