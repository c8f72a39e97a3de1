#![no_main]

rumbo_fuzz::text_target!(svg);
