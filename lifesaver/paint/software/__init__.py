"""The software canvas: it shades a layer's records into texels, and draws pixels from those at any place and zoom.

A box is drawn a tile at a time, in 16-bit lanes. The background and its glow come first, and then only the lit cells
are stamped on it. Forms that flow are added to it as a field instead.
"""
