/// Implements an operator and its assigning form from one expression.
macro_rules! operator {
    ($op:ident::$method:ident, $assign:ident::$assign_method:ident,
     |$a:ident: $left:ty, $b:ident: $right:ty| $body:expr) => {
        impl $op<$right> for $left {
            type Output = Self;
            #[inline]
            fn $method(self, $b: $right) -> Self {
                let $a = self;
                $body
            }
        }

        impl $assign<$right> for $left {
            #[inline]
            fn $assign_method(&mut self, other: $right) {
                *self = self.$method(other);
            }
        }
    };
}
