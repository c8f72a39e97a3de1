use alloc::collections::BinaryHeap;
use alloc::vec::Vec;
use core::cmp::Reverse;

use crate::bvh::Paged;

/// Items by id. Only the ids of removed items are reused, lowest first.
#[derive(Clone)]
pub(in crate::walls) struct Table<T> {
    rows: Paged<Option<T>>,
    vacant: BinaryHeap<Reverse<u32>>,
}

impl<T> Table<T> {
    pub(in crate::walls) fn new(rows: Vec<Option<T>>) -> Self {
        let vacant = (0..).zip(&rows).filter(|(_, row)| row.is_none()).map(|(id, _)| Reverse(id));
        Self { vacant: vacant.collect(), rows: rows.into() }
    }

    #[inline]
    pub(in crate::walls) fn len(&self) -> usize {
        self.rows.len() - self.vacant.len()
    }

    #[inline]
    pub(in crate::walls) fn id_bound(&self) -> usize {
        self.rows.len()
    }

    #[inline]
    pub(in crate::walls) fn get(&self, id: usize) -> Option<&T> {
        self.rows.get(id)?.as_ref()
    }

    pub(in crate::walls) fn get_mut(&mut self, id: usize) -> Option<&mut T> {
        self.rows.get(id)?;
        self.rows[id].as_mut()
    }

    pub(in crate::walls) fn ids(&self) -> impl ExactSizeIterator<Item = usize> + Clone {
        let mut ids = self.rows.iter().enumerate().filter(|(_, row)| row.is_some());
        (0..self.len()).map(move |_| ids.next().expect("the rows in use are counted").0)
    }

    pub(in crate::walls) fn next_id(&self) -> usize {
        self.vacant.peek().map_or(self.rows.len(), |id| id.0 as usize)
    }

    /// The id that an item would get after `count` others. It is slow, and meant for errors.
    pub(in crate::walls) fn id_after(&self, count: usize) -> usize {
        let vacant = self.vacant.clone().into_sorted_vec();
        let mut ids = vacant.iter().rev().map(|id| id.0 as usize).chain(self.rows.len()..);
        ids.nth(count).unwrap_or(usize::MAX)
    }

    pub(in crate::walls) fn insert(&mut self, item: T) -> usize {
        let id = self.next_id();
        self.vacant.pop();
        if id == self.rows.len() {
            self.rows.push(None);
        }
        self.rows[id] = Some(item);
        id
    }

    pub(in crate::walls) fn remove(&mut self, id: usize) -> Option<T> {
        self.get(id)?;
        self.vacant.push(Reverse(id as u32));
        self.rows[id].take()
    }
}
