pub(crate) mod hit;
pub(crate) mod ray;
pub(crate) mod slabs;
pub(crate) mod sweep;
