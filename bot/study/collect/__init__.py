"""Running a study: the survey, its server, and the database of answers."""
