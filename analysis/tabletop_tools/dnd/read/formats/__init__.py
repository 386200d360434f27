"""From a file, whatever wrote it, to stat blocks as printed. Nothing here knows a rule."""
