"""The files that Canvas, Moodle and Brightspace import."""
