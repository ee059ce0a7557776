//! The hash table of the VCF search.

/// The keys of VCF searches that found no win. They stay true, so this is never cleared.
pub(super) struct VcfFailureCache(Box<[u64; Self::SLOTS]>);

impl VcfFailureCache {
    const SLOTS: usize = 1 << 19;

    fn slot(key: u64) -> usize {
        (key >> 32) as usize % Self::SLOTS
    }

    pub fn contains(&self, key: u64) -> bool {
        self.0[Self::slot(key)] == key
    }

    pub fn insert(&mut self, key: u64) {
        self.0[Self::slot(key)] = key;
    }
}

impl Default for VcfFailureCache {
    fn default() -> Self {
        Self(bytemuck::zeroed_box())
    }
}
