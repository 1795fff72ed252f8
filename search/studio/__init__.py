"""What curators and labellers see of the pattern library."""
