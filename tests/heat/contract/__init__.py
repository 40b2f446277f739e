"""Seeded problem files with exact answers, which hold the heat program to its accuracy."""
