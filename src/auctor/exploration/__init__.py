"""How texts group: distances, trees, maps and Zeta, and their files."""
