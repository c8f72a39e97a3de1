pub(crate) mod closest;
pub(crate) mod packet;
pub(crate) mod result;
pub(crate) mod search;
