"""What the program needs from the operating system: its folders, its log, files and processes."""
