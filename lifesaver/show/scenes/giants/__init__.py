"""Time-lapses of patterns so large that they run on HashLife."""
