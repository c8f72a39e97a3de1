//! A result of many fields goes out as one row of numbers, which `src/glue/reply.ts` reads in the
//! same order. That costs far less than a handle with getters, and leaves nothing to free.

use std::cell::RefCell;

thread_local!(static ROW: RefCell<Vec<f64>> = const { RefCell::new(Vec::new()) });

/// Where the row starts, counted in numbers. It lasts until the next reply.
pub type Row = usize;

pub trait Reply {
    fn write(self, row: &mut Vec<f64>);
}

pub fn reply(value: impl Reply) -> Row {
    ROW.with_borrow_mut(|row| {
        row.clear();
        value.write(row);
        row.as_ptr().addr() / size_of::<f64>()
    })
}

/// Says what is written for a type.
macro_rules! replies {
    ($($value:ident: $type:ty => $fields:expr;)+) => {$(
        impl $crate::reply::Reply for $type {
            fn write(self, row: &mut Vec<f64>) {
                let $value = self;
                $crate::reply::Reply::write($fields, row);
            }
        }
    )+};
}
pub(crate) use replies;

impl Reply for f64 {
    // A copy for every field would add kilobytes.
    #[inline(never)]
    fn write(self, row: &mut Vec<f64>) {
        row.push(self);
    }
}

replies! {
    number: f32 => f64::from(number);
    number: u32 => f64::from(number);
    number: usize => number as f64;
    flag: bool => f64::from(flag);
    text: &str => List(text.encode_utf16().map(f64::from));
    text: String => text.as_str();
}

impl<T: Reply> Reply for [T; 2] {
    fn write(self, row: &mut Vec<f64>) {
        let [first, second] = self;
        (first, second).write(row);
    }
}

/// Whether it is there, and then the value.
impl<T: Reply> Reply for Option<T> {
    fn write(self, row: &mut Vec<f64>) {
        self.is_some().write(row);
        if let Some(value) = self {
            value.write(row);
        }
    }
}

/// Whether it went well, and then either value.
impl<T: Reply, E: Reply> Reply for Result<T, E> {
    fn write(self, row: &mut Vec<f64>) {
        match self {
            Ok(value) => (true, value).write(row),
            Err(reason) => (false, reason).write(row),
        }
    }
}

/// How many items there are, and then each.
pub struct List<I>(pub I);

impl<I: IntoIterator<Item: Reply>> Reply for List<I> {
    fn write(self, row: &mut Vec<f64>) {
        let (start, mut count) = (row.len(), 0u32);
        count.write(row);
        for item in self.0 {
            item.write(row);
            count += 1;
        }
        row[start] = count.into();
    }
}

/// Points as one list of x, y, x, y.
#[cfg(feature = "full")]
pub fn flat(points: &[[f32; 2]]) -> impl Reply {
    column(points.as_flattened())
}

#[cfg(feature = "full")]
pub fn column(numbers: &[f32]) -> impl Reply {
    List(numbers.iter().copied())
}

/// The points in a list of x, y, x, y.
pub fn points(numbers: &[f32]) -> impl Iterator<Item = [f32; 2]> + Clone {
    numbers.as_chunks().0.iter().copied()
}

macro_rules! tuples {
    () => {};
    ($first:ident $($rest:ident)*) => {
        impl<$first: Reply, $($rest: Reply),*> Reply for ($first, $($rest),*) {
            #[allow(non_snake_case)]
            fn write(self, row: &mut Vec<f64>) {
                let ($first, $($rest),*) = self;
                $first.write(row);
                $($rest.write(row);)*
            }
        }
        tuples!($($rest)*);
    };
}
tuples!(A B C D E F G H);
