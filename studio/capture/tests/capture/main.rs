mod failures;
mod farm;
mod oracle;
mod stills;
mod video;
