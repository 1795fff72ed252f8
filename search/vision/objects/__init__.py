"""Finding the objects in a picture, and measuring them. Places are fractions of the upright picture."""
