use std::vec::Vec;

use fastrand::Rng;

use super::arena::Slot;
use super::block::Entry;
use super::tree::Bvh;

const SIDE: f32 = 2000.0;

/// Most are small. The rest are long diagonals, which get strips.
fn any_item(item: usize, rng: &mut Rng) -> Entry {
    let corner = [rng.f32() * SIDE, rng.f32() * SIDE];
    let reach = if item.is_multiple_of(5) { SIDE } else { 0.0 };
    let diagonal = [corner, corner.map(|value| value + reach + rng.f32() * 10.0 - 5.0)];
    Entry { diagonal, key: (item as u32) << 1 | u32::from(rng.bool()), layers: 1 }
}

fn scattered(count: usize, rng: &mut Rng) -> Bvh {
    Bvh::build(&mut Vec::from_iter((0..count).map(|item| any_item(item, rng))))
}

impl Bvh {
    fn validate(&self) {
        assert_eq!(self.validate_node(self.root, self.height), self.items().count());
        assert!(self.height == 0 || self.branches.len_of(self.root) >= 2);
    }

    /// Gives the number of items below the node.
    fn validate_node(&self, node: u32, height: usize) -> usize {
        let arena = self.arena(height);
        let entries: Vec<_> = arena.entries(node).collect();
        assert!(
            (entries.len()..arena.width()).all(|lane| arena.get(Slot::new(node, lane)).layers == 0)
        );
        assert!(height > 0 || entries.is_sorted_by_key(Entry::item));
        let below = entries.iter().enumerate().map(|(lane, entry)| {
            if height == 0 {
                assert_eq!(self.slots[entry.item()], Slot::new(node, lane));
                return 1;
            }
            assert_eq!(self.arena(height - 1).link(entry.key).parent, Slot::new(node, lane));
            assert_eq!(self.arena(height - 1).summary(entry.key), *entry);
            let strip = self.fit_strip(*entry, height - 1).unwrap_or_default();
            assert_eq!(self.strip_at(Slot::new(node, lane)), strip);
            self.validate_node(entry.key, height - 1)
        });
        below.sum()
    }
}

#[test]
fn every_edit_leaves_a_sound_tree() {
    let rng = &mut Rng::with_seed(3);
    for count in [1, 8, 9, 100, 300] {
        let mut bvh = scattered(count, rng);
        for _ in 0..1500 {
            let item = rng.usize(..bvh.len());
            match rng.u8(..10) {
                0 => bvh.insert(any_item(bvh.len(), rng)),
                _ if bvh.leaf_of(item).is_none() => bvh.insert(any_item(item, rng)),
                3 | 4 => bvh.remove(item),
                1 | 2 => bvh.set_layers(item, rng.u32(..8)),
                _ => bvh.relocate(any_item(item, rng)),
            }
            bvh.validate();
        }
    }
}

#[test]
fn items_that_march_off_leave_it_shallow() {
    for count in [9, 140, 600] {
        let mut bvh = scattered(count, &mut Rng::with_seed(2));
        for step in 0..count * 20 {
            let x = SIDE + step as f32 * 7.0;
            bvh.relocate(Entry { diagonal: [[x, 0.0], [x + 5.0, 3.0]], ..bvh.get(step % count) });
        }
        bvh.validate();
        assert!(bvh.height <= 3, "a height of {} for {count} items", bvh.height);
    }
}
