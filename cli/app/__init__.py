"""What a player can do and is told. It knows no cell, colour or markup: the front ends draw it."""
