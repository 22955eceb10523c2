"""Tools that look into results and models: comparing, tables, layers and characters."""
