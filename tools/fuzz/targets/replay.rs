#![no_main]

rumbo_fuzz::text_target!(replay);
