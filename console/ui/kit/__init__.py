"""What every screen is built from: the theme, small widgets, tables, forms, dialogs and plots."""
