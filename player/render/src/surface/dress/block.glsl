// What a cutscene adds to a material. The layout matches DressBlock in dress/mod.rs.

layout(std140) uniform Udressing {
    vec4 celTones; // x: weight, y: bands, z: softness
    vec4 celShine; // x: the highlight's brightness, y: its size
    vec4 celRim; // w: width
    vec4 celFill;
    vec4 flipbookCells; // the column and row of this frame, and of the next
    vec4 flipbookFacts; // xy: columns and rows, z: the next frame's share
    vec4 given_values[GIVEN_VALUES];
};
