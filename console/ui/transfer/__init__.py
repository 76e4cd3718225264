"""Import, export and backups in the window."""
