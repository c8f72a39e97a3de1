pub(crate) mod cone;
pub(crate) mod facet;
pub(crate) mod frustum;
pub(crate) mod span;
pub(crate) mod wedge;
