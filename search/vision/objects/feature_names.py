"""The names of a region's measurements, apart from the libraries that take them."""

ZERNIKE_ORDERS = [(order, turns) for order in range(2, 6) for turns in range(order % 2, order + 1, 2)]
FEATURES = (
    *("lightness", "redness", "yellowness"),
    *("contrast", "upright edges", "level edges"),
    *("area", "x", "y", "width", "height"),
    *("eccentricity", "orientation", "Euler number"),
    *("inertia across", "inertia down", "inertia product"),
    *(f"Zernike {order}{turns}" for order, turns in ZERNIKE_ORDERS),
)
"""The colour is the mean in CIELAB (L, a, b). `x` and `y` are the centroid's, and `area` is a share."""
