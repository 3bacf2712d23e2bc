//! Sets and actors, from source text to evaluated frames.

mod company;
mod compression;
mod extras;
mod figure;
mod layers;
mod manual;
mod problems;
mod recording;
mod reference;
mod relations;
mod retargeting;
mod root_motion;
mod sets;
mod stage;
mod takes;
mod walking;
