// Older books declare a texture as a global.
// says: texture objects
texture<float, 2> heat;

int main() {}
