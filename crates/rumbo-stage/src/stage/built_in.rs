macro_rules! stages {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../stages/", $name, ".toml")))),*]
    };
}

/// Each name, and its text.
pub(crate) const STAGES: &[(&str, &str)] = &stages![
    "ring",
    "march",
    "swoop",
    "ripple",
    "spiral",
    "flyby",
    "beam",
    "eight",
    "weave",
    "snake",
    "flee",
    "waves",
    "refill",
    "boss",
    "sidescroll",
    "patterns"
];
