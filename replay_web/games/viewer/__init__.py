"""The viewer, and the board that other features draw positions on."""
