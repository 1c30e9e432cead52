"""The authoring API, and the judging of answers."""
