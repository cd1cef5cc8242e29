"""The ABI generator: the same types and calls built by Tenon and by a C compiler, and compared."""
