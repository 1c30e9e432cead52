"""The submission site: learners submit, instructors watch."""
