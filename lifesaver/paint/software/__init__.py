"""The software canvas's kernels: pixels from texels, at any position and zoom.

A box is drawn in strips of at most STRIP pixels, a row at a time. Whatever depends on the column alone is worked out
once for the strip, and whatever depends on the row of texels once for that row. What is left for each pixel has no
branch and no lookup, so the compiler vectorises it.
"""
