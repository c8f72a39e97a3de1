#![no_main]

rumbo_fuzz::target!(saves);
