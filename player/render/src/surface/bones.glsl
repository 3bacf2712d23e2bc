// Three vectors a bone: the rows of its matrix, or its dual quaternion and then its scale.
layout(std140) uniform Ubones { vec4 bones[3 * MAX_BONES]; };
