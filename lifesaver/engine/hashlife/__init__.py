"""Gosper's HashLife: a quadtree in which equal squares are one node, and each node remembers its future.

A node of level n is a square of 2^n cells a side. Node 0 is the empty square of every level.

    universe    cells over time
    leaps       one leap of 2^k generations, in slices
    quadtree    cells as a value, which shares its nodes with the universe that it came from
    periods     whether the cells repeat, after a leap
    listing     a tree as plain arrays, for files
    rows        runs of cells into a tree, and out of one
    squares     copying, combining and shifting trees
    measures    a tree's population, bounds and picture
    store       the nodes' memory, its cap and its garbage collection
    leap_rule   a rule as the kernel takes it

and the kernels: `nodes` finds nodes, `stepping` and `leaves` find their futures, and `walking` counts, draws and marks.
"""
