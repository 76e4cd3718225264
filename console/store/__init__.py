"""The database: its tables, its format versions, and the journal that makes every write reversible."""
