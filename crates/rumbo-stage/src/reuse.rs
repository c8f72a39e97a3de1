//! Copies that keep their buffers, so that a rollback allocates nothing.

/// Declares a struct whose `clone_from` goes field by field. The derived one clones afresh.
macro_rules! reusable {
    (
        $(#[$attribute:meta])*
        $visibility:vis struct $name:ident {
            $($(#[$field_attribute:meta])* $field_visibility:vis $field:ident: $type:ty,)*
        }
    ) => {
        $(#[$attribute])*
        $visibility struct $name {
            $($(#[$field_attribute])* $field_visibility $field: $type,)*
        }

        impl Clone for $name {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone(),)* }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}

/// A `Vec` whose clones keep its capacity.
pub(crate) struct Reserved<T>(pub(crate) Vec<T>);

impl<T: Copy> Clone for Reserved<T> {
    fn clone(&self) -> Self {
        let mut copy = Self(Vec::new());
        copy.clone_from(self);
        copy
    }

    fn clone_from(&mut self, source: &Self) {
        self.0.clear();
        self.0.reserve_exact(source.0.capacity());
        self.0.extend_from_slice(&source.0);
    }
}
