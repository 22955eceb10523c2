"""Takes the tasks to other harnesses, to batch services, and to people with a spreadsheet."""
