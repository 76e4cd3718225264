"""What an operator can do and see. Each `@action` is one transaction, and can be undone."""
