#![no_main]

rumbo_fuzz::target!(edits);
