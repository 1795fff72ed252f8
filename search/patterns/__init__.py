"""The pattern library: curators label a few pictures, and the portal labels the rest."""
