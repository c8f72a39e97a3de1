use core::fmt;

macro_rules! id {
    ($(#[$doc:meta])* $name:ident) => {
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize), serde(transparent))]
        pub struct $name(usize);

        impl $name {
            /// The id with that number.
            #[inline]
            #[must_use]
            pub const fn new(index: usize) -> Self {
                Self(index)
            }

            /// Its number, for looking up your own data about it.
            #[inline]
            #[must_use]
            pub const fn index(self) -> usize {
                self.0
            }
        }

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.fmt(f)
            }
        }
    };
}

id! {
    /// A wall's place in the order it was given, from zero. It never changes.
    ///
    /// A new wall takes the lowest id that a [removed](crate::Walls::remove) one has left, if any.
    WallId
}

id! {
    /// A solid's place in the order it was made, from zero. Ids are reused as a [`WallId`] is.
    SolidId
}
