//! The player's examples in one program, since tests are told where a binary is and each one links all of Fyrox.

#[path = "../../../../player/examples/gate/main.rs"]
mod gate;
mod trial;

mod minimal {
    include!("../../../../player/examples/minimal.rs");

    pub fn run() {
        main();
    }
}

fn main() {
    match std::env::args().nth(1).as_deref() {
        Some("minimal") => minimal::run(),
        Some("gate") => gate::main(),
        shading => trial::run(shading == Some("stock")),
    }
}
