//! Reads models, clips and textures into plain data.
