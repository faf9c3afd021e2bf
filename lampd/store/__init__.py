"""What lampd keeps in SQLite."""
