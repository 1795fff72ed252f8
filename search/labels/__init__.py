"""What visitors see of the pattern library: outlines on pictures, and a page of crops for each pattern."""
