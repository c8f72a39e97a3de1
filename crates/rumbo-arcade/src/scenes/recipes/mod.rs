//! The few lines of rumbo that the site shows beside each scene. Here they run as doctests.

macro_rules! doctests {
    ($($name:ident)*) => {$(
        #[doc = concat!(
            "```\n",
            include_str!(concat!(stringify!($name), ".rs")),
            "# Ok::<(), Box<dyn std::error::Error>>(())\n```",
        )]
        mod $name {}
    )*};
}

doctests!(robot ring towers stealth horde platformer);
