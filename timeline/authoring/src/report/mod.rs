//! What the commands print about a compiled cutscene.

mod eval_line;
mod summary;

pub use eval_line::EvalLine;
pub use summary::Summary;
