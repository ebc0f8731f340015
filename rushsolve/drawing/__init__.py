"""Private. One description of a scene, and the pictures made of it."""
