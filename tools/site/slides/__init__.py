"""A reveal.js deck for each lesson, from the slides that its cells declare."""
