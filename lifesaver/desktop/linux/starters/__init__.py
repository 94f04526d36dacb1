"""The other programs that can start the saver, and their configs."""
