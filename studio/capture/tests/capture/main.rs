mod failures;
mod oracle;
mod stills;
mod video;
