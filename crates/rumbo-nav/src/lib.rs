//! Routes round walls, flow fields and crowds.
