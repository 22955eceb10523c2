"""What any program needs: errors, files, progress and parallel jobs. Nothing here knows novels."""
