//! View cones: what an eye sees among walls.
//!
//! A cone is cut into `wedge`s, in which a direction is a slope. Each wedge is cut into `span`s, in
//! which one wall's `facet` is in front. `frustum` culls the BVH for that.

mod circles;
mod cone;
mod facet;
mod few;
mod frustum;
mod span;
mod wedge;

pub use cone::ViewCone;
