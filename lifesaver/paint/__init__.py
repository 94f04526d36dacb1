"""The painter: it turns cells into pixels in a buffer, and does not know whose buffer that is."""
