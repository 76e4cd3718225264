"""What differs between Windows, macOS and Linux, outside Qt."""
