//! Shots: plain ones against a textbook loop, and real patterns against libbulletml.

mod bulletml;
mod plain;

pub fn run() {
    plain::run();
    bulletml::run();
}
