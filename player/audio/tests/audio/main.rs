mod files;
mod live;
mod mixdown;
mod signals;
