"""The author's and instructor's tools for a course: scaffold, verify, hand out."""
