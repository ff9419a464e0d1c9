"""The gallery of faces, and the drills that teach them."""
