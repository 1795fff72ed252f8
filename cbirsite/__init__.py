"""Settings, addresses and the `likeness` command."""
