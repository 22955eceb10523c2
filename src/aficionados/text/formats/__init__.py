"""Books in the formats that people have them in, as plain text that the annotator takes."""
