"""Leading a class: the teacher's console, the projector, and the devices that follow."""
