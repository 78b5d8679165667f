"""The projects that end the parts: a goal, fresh data, and any method that your library allows."""
