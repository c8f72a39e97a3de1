//! A list that never copies much of itself to grow, so that no one edit stalls a frame.

use alloc::vec::Vec;
use core::ops::{Index, IndexMut};

/// Items in a page.
const PAGE: usize = 4096;

/// One flat run, which is as quick to index as a `Vec`, and then pages.
#[derive(Clone)]
pub(crate) struct Paged<T> {
    head: Vec<T>,
    /// The length at which the head is full.
    head_limit: usize,
    pages: Vec<Vec<T>>,
}

impl<T> Paged<T> {
    pub(crate) fn with_capacity(capacity: usize) -> Self {
        Vec::with_capacity(capacity).into()
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        let paged = self.pages.last().map_or(0, |last| (self.pages.len() - 1) * PAGE + last.len());
        self.head.len() + paged
    }

    pub(crate) fn push(&mut self, item: T) {
        if self.len().checked_sub(self.head_limit).is_some_and(|paged| paged % PAGE == 0) {
            self.pages.push(Vec::new());
        }
        let (run, limit) = match self.pages.last_mut() {
            Some(page) => (page, PAGE),
            None => (&mut self.head, self.head_limit),
        };
        push_sparingly(run, item);
        if run.len() == limit {
            run.shrink_to_fit();
        }
    }

    pub(super) fn shrink_to_fit(&mut self) {
        self.head.shrink_to_fit();
        self.head_limit = self.head.len().max(PAGE);
    }

    #[inline(always)]
    pub(crate) fn get(&self, index: usize) -> Option<&T> {
        self.head.get(index).or_else(|| self.past_head(index))
    }

    #[cold]
    #[inline]
    fn past_head(&self, index: usize) -> Option<&T> {
        let paged = index - self.head.len();
        self.pages.get(paged / PAGE)?.get(paged % PAGE)
    }

    /// Two neighbours. They are never parted in a list whose capacity and length have been even.
    #[inline(always)]
    pub(super) fn pair(&self, pair: usize) -> &[T; 2] {
        let head = self.head.as_chunks().0;
        head.get(pair).unwrap_or_else(|| {
            let paged = pair - head.len();
            &self.pages[paged / (PAGE / 2)].as_chunks().0[paged % (PAGE / 2)]
        })
    }

    /// The run of `N` that holds an item, if it is in the head.
    #[inline(always)]
    pub(super) fn run_around<const N: usize>(&self, index: usize) -> Option<&[T; N]> {
        self.head.as_chunks().0.get(index / N)
    }

    pub(crate) fn iter(&self) -> impl Iterator<Item = &T> + Clone {
        self.head.iter().chain(self.pages.iter().flatten())
    }
}

impl<T> From<Vec<T>> for Paged<T> {
    fn from(head: Vec<T>) -> Self {
        Self { head_limit: head.capacity().max(PAGE), head, pages: Vec::new() }
    }
}

impl<T> Index<usize> for Paged<T> {
    type Output = T;

    #[inline(always)]
    fn index(&self, index: usize) -> &T {
        self.get(index).expect("the index is in the list")
    }
}

impl<T> IndexMut<usize> for Paged<T> {
    #[inline(always)]
    fn index_mut(&mut self, index: usize) -> &mut T {
        match index.checked_sub(self.head.len()) {
            None => &mut self.head[index],
            Some(paged) => &mut self.pages[paged / PAGE][paged % PAGE],
        }
    }
}

/// Grows by an eighth, because doubling would break the limit on bytes per item.
pub(crate) fn push_sparingly<T>(items: &mut Vec<T>, item: T) {
    if items.len() == items.capacity() {
        items.reserve_exact(items.len() / 8 + 1);
    }
    items.push(item);
}
