#![no_main]

rumbo_fuzz::text_target!(tiled_json);
