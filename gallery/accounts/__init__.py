"""Staff accounts: roles, signing in, and the first curator."""
