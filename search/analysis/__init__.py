"""What the machine sees: a picture's palette, spectra, segments and feature maps, shown to visitors."""
