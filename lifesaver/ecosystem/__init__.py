"""Life with several species, life stages, predators and poison. Golly's Generations rules are a special case."""
