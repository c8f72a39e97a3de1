//! The entities of a layer, and their boxes as walls.

use kurbo::{Affine, Rect, Vec2};

use super::model::{Entity, EntityDefinition};
use super::properties;
use super::reader::{Instance, Reader};
use crate::builder::objects::Found;
use crate::choice::Matches;
use crate::choice::filter::Key;
use crate::error::Result;
use crate::level::catalogue::{Label, Shape};
use crate::outline::path;

impl Reader<'_> {
    pub(super) fn add_entities(&mut self, instance: Instance<'_>, matches: Matches) -> Result<()> {
        instance.layer.entity_instances.iter().try_for_each(|entity| {
            let outcome = self.add_entity(instance, entity, matches.waive(Key::Value));
            outcome.map_err(|error| error.within("entity", &entity.name))
        })
    }

    fn add_entity(
        &mut self,
        instance: Instance<'_>,
        entity: &Entity,
        mut matches: Matches,
    ) -> Result<()> {
        let (builder, lattice, none) =
            (&mut self.builder, instance.lattice(), EntityDefinition::default());
        let defined = self.entities.get(&*entity.name).copied().unwrap_or(&none);
        let [pivot_x, pivot_y] = entity.pivot.unwrap_or([defined.pivot_x, defined.pivot_y]);
        let (width, height) =
            (entity.width.unwrap_or(defined.width), entity.height.unwrap_or(defined.height));
        let [x, y] = entity.px;
        let corner = lattice.origin + Vec2::new(x - pivot_x * width, y - pivot_y * height);
        let frame = Rect::from_origin_size(corner, (width, height));
        let tags = entity.tags.as_deref().or(defined.tags.as_deref());
        builder.spend(tags.map_or(0, |tags| tags.get().len()))?;
        let properties = properties::of_fields(entity.field_instances.as_deref(), tags, &lattice)?;
        let label = Label { id: &entity.iid, name: &entity.name, class: &entity.name };
        let (label, first) = (builder.catalogue.label(label)?, builder.wall_count());

        let mut pick = None;
        if builder.choice.may_take(matches) {
            builder.choice.meet(&mut matches, Key::Name, &entity.name);
            builder.choice.meet(&mut matches, Key::Class, &entity.name);
            builder.choice.meet_properties(&mut matches, &properties);
            pick = builder.choice.pick(matches);
        }
        if let Some(pick) = pick
            && !builder.add_shape(
                path::rectangle(frame),
                Affine::IDENTITY,
                label,
                pick.treatment,
            )?
        {
            builder.skip(["entity of no size", "entities of no size"], 1);
        }
        let found = Found {
            level: &instance.placed.level.identifier,
            shape: Shape::Rectangle,
            is_taken: pick.is_some(),
            position: lattice.origin + Vec2::new(x, y),
            size: (width, height).into(),
            walls: first..builder.wall_count(),
            properties,
            ..Found::default()
        };
        builder.catalogue.add_object(label, found, path::corners(frame))
    }
}
