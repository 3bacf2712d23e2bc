// Writes only the far depth of the screen triangle: a clear that keeps to the scissor box.

void main() {}
