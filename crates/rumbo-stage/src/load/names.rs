use std::collections::BTreeMap;

/// Numbers names in the order that they are first met.
#[derive(Default)]
pub(super) struct Names<'a> {
    pub(super) list: Vec<&'a str>,
    indices: BTreeMap<&'a str, usize>,
}

impl<'a> Names<'a> {
    pub(super) fn add(&mut self, name: &'a str) -> usize {
        *self.indices.entry(name).or_insert_with(|| {
            self.list.push(name);
            self.list.len() - 1
        })
    }

    pub(super) fn index(&self, name: &str) -> Option<usize> {
        self.indices.get(name).copied()
    }

    pub(super) fn to_strings(&self) -> Vec<String> {
        self.list.iter().map(|&name| name.to_owned()).collect()
    }
}
