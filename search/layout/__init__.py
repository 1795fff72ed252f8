"""Search by layout: finds the pictures that are composed like a sketch."""
