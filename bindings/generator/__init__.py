"""Writes the raw layers of the Python and .NET bindings from include/termweave.h."""
